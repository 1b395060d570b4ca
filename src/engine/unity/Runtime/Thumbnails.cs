// A pack's thumbnails and previews as Unity textures and sprites. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using UnityEngine;
    using Object = UnityEngine.Object;

    /// <summary>Use it on the main thread. It owns its textures, and Dispose destroys them.</summary>
    public sealed class Thumbnails : IDisposable
    {
        private readonly ThumbnailCache<Sprite> cache;

        /// <param name="manifest">A pack's manifest.json.</param>
        /// <param name="capacity">How many textures to keep. Past that the one asked for longest ago is destroyed,
        /// so it must be at least the number that your interface holds at once.</param>
        public Thumbnails(TextAsset manifest, int capacity = 1024)
        {
            Pack = new Pack(JsonUtility.FromJson<Manifest>(manifest.text));
            cache = new ThumbnailCache<Sprite>(Pack, capacity, Create, Release);
        }

        public Pack Pack { get; }

        public IReadOnlyList<Level> Levels => Pack.Levels;

        public IReadOnlyList<PackedChapter> Chapters => Pack.Chapters;

        /// <summary>How <see cref="LoadChapter"/> gets a file of a split pack, such as
        /// "chapters/easy_chapter.json". It gives null for one that it lacks.</summary>
        public Func<string, TextAsset> LoadFile { get; set; }

        /// <summary>Opens the pack in this folder of a Resources folder, or gives null if there is none.</summary>
        public static Thumbnails FromResources(string folder, int capacity = 1024)
        {
            Func<string, TextAsset> load = file =>
                Resources.Load<TextAsset>($"{folder}/{Path.ChangeExtension(file, null)}".TrimStart('/'));
            TextAsset manifest = load("manifest.json");
            return manifest == null ? null : new Thumbnails(manifest, capacity) { LoadFile = load };
        }

        /// <summary>A chapter's levels, or null if it is unknown or cannot be loaded. In a split pack the first call
        /// asks <see cref="LoadFile"/> for its file.</summary>
        public IReadOnlyList<Level> LoadChapter(string id)
        {
            PackedChapter chapter = Pack.FindChapter(id);
            if (chapter == null)
            {
                return null;
            }
            bool isLoaded = chapter.count == 0 || Pack.LevelsOf(id).Count > 0;
            return isLoaded || AddChapter(LoadFile?.Invoke(chapter.file)) ? Pack.LevelsOf(id) : null;
        }

        /// <summary>Adds a chapter's file that you have loaded yourself, as with Addressables. It gives false for one
        /// that is missing or damaged.</summary>
        public bool AddChapter(TextAsset file)
        {
            Manifest part;
            try
            {
                part = file == null ? null : JsonUtility.FromJson<Manifest>(file.text);
            }
            catch (ArgumentException)
            {
                return false;
            }
            if (part == null || string.IsNullOrEmpty(part.blankColor))
            {
                return false;
            }
            Pack.AddChapter(part);
            return true;
        }

        /// <summary>For a RawImage. A refused save gives the blank picture, and an unknown id gives null.</summary>
        public Texture2D Thumbnail(string id, string progress, bool completed, out Refusal refusal)
        {
            Sprite sprite = ThumbnailSprite(id, progress, completed, out refusal);
            return sprite == null ? null : sprite.texture;
        }

        /// <summary>The same, for an Image or a SpriteRenderer.</summary>
        public Sprite ThumbnailSprite(string id, string progress, bool completed, out Refusal refusal) =>
            cache.Thumbnail(id, progress, completed, out refusal);

        /// <summary><see cref="Pack.Preview"/> for a RawImage.</summary>
        public Texture2D Preview(string id, string progress, bool completed, out Refusal refusal)
        {
            Sprite sprite = PreviewSprite(id, progress, completed, out refusal);
            return sprite == null ? null : sprite.texture;
        }

        /// <summary>The same, for an Image or a SpriteRenderer.</summary>
        public Sprite PreviewSprite(string id, string progress, bool completed, out Refusal refusal) =>
            cache.Preview(id, progress, completed, out refusal);

        public void Dispose() => cache.Clear();

        private static Sprite Create(Picture picture)
        {
            // Unity's texture data starts with the bottom row.
            int stride = picture.Width * 4;
            var flipped = new byte[picture.Rgba.Length];
            for (int y = 0; y < picture.Height; y++)
            {
                Buffer.BlockCopy(picture.Rgba, y * stride, flipped, (picture.Height - 1 - y) * stride, stride);
            }
            var texture = new Texture2D(picture.Width, picture.Height, TextureFormat.RGBA32, mipChain: false)
            {
                filterMode = picture.IsSmooth ? FilterMode.Bilinear : FilterMode.Point,
                wrapMode = TextureWrapMode.Clamp,
            };
            texture.LoadRawTextureData(flipped);
            texture.Apply(updateMipmaps: false);
            var whole = new Rect(0, 0, picture.Width, picture.Height);
            return Sprite.Create(texture, whole, new Vector2(0.5f, 0.5f), 100, 0, SpriteMeshType.FullRect);
        }

        private static void Release(Sprite sprite)
        {
            // Leaving play mode has destroyed it already.
            if (sprite == null)
            {
                return;
            }
            foreach (Object owned in new Object[] { sprite.texture, sprite })
            {
                if (Application.isPlaying)
                {
                    Object.Destroy(owned);
                }
                else
                {
                    Object.DestroyImmediate(owned);
                }
            }
        }
    }
}
