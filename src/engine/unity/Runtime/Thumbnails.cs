// A pack's thumbnails and previews as Unity textures and sprites. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using UnityEngine;
    using Object = UnityEngine.Object;

    /// <summary>Use it on the main thread. Dispose destroys the textures that it has cached.</summary>
    public sealed class Thumbnails : IDisposable
    {
        private const long BytesWorthUnloading = 32 << 20;
        // About what a texture and its sprite take besides their pixels.
        private const long BytesOfATexture = 4 << 10;

        private readonly ThumbnailCache<Sprite> cache;
        private long droppedBytes;
        private bool isDisposing, hasTriedLook;

        /// <param name="manifest">A pack's manifest.json.</param>
        /// <param name="capacity">How many textures to cache. One that is dropped lives on while it is shown.</param>
        public Thumbnails(TextAsset manifest, int capacity = 1024)
        {
            Manifest top = Parse(manifest);
            Pack = new Pack(top ?? throw new ArgumentException("This is no thumbgen manifest.", nameof(manifest)));
            cache = new ThumbnailCache<Sprite>(Pack, capacity, Create, Release);
        }

        public Pack Pack { get; }

        public IReadOnlyList<Level> Levels => Pack.Levels;

        public IReadOnlyList<PackedChapter> Chapters => Pack.Chapters;

        /// <summary>How many bytes of pixels to cache, 64 MiB at first.</summary>
        public long CacheBytes { get => cache.MostBytes; set => cache.MostBytes = value; }

        /// <summary>How it gets the file of a chapter or a look, such as "chapters/easy_chapter.json". It gives null
        /// for one that it lacks.</summary>
        public Func<string, TextAsset> LoadFile { get; set; }

        /// <summary>Opens the pack in this folder of a Resources folder. If there is none it logs that, and gives null.
        /// </summary>
        public static Thumbnails FromResources(string folder, int capacity = 1024)
        {
            Func<string, TextAsset> load = file =>
                Resources.Load<TextAsset>($"{folder}/{Path.ChangeExtension(file, null)}".TrimStart('/'));
            TextAsset manifest = load("manifest.json");
            if (manifest == null)
            {
                Debug.LogError($"thumbgen: there is no pack in Resources/{folder}.");
                return null;
            }
            return new Thumbnails(manifest, capacity) { LoadFile = load };
        }

        /// <summary>A chapter's levels. In a split pack the first call asks <see cref="LoadFile"/> for its file. If it is
        /// unknown or cannot be loaded, that is logged, and the result is null.</summary>
        public IReadOnlyList<Level> LoadChapter(string id)
        {
            PackedChapter chapter = Pack.FindChapter(id);
            if (chapter == null)
            {
                Debug.LogError($"thumbgen: there is no chapter \"{id}\".");
                return null;
            }
            bool isLoaded = chapter.count == 0 || Pack.LevelsOf(id).Count > 0;
            return isLoaded || Add(Read(chapter.file)) ? Pack.LevelsOf(id) : null;
        }

        /// <summary>Adds a chapter's file that you have loaded yourself, as with Addressables. It gives false for one
        /// that is missing or damaged.</summary>
        public bool AddChapter(TextAsset file) => Add(Parse(file));

        /// <summary>Chooses the theme of all later pictures, and the nearest density that the pack has. An empty theme
        /// or a density of 0 stays as it is. It asks <see cref="LoadFile"/> for only that look, and logs why if it gives
        /// false.</summary>
        public bool UseLook(string theme, double density = 0)
        {
            bool isChosen = Pack.UseLook(theme, density, Read);
            if (!isChosen)
            {
                string known = string.Join(", ", Pack.Themes);
                Debug.LogError($"thumbgen: cannot use the theme \"{theme}\". The pack has {known}.");
            }
            return isChosen;
        }

        /// <summary><see cref="Pack.ThumbnailOf"/> for a RawImage.</summary>
        public Texture2D ThumbnailOf(string progress, out Refusal refusal) =>
            TextureOf(ThumbnailSpriteOf(progress, out refusal));

        /// <summary>The same, for an Image or a SpriteRenderer.</summary>
        public Sprite ThumbnailSpriteOf(string progress, out Refusal refusal) => cache.ThumbnailOf(progress, out refusal);

        /// <summary>For a RawImage. A refused save gives the blank picture, and an unknown id gives null.</summary>
        public Texture2D Thumbnail(string id, string progress, bool completed, out Refusal refusal) =>
            TextureOf(ThumbnailSprite(id, progress, completed, out refusal));

        /// <summary>The same, for an Image or a SpriteRenderer.</summary>
        public Sprite ThumbnailSprite(string id, string progress, bool completed, out Refusal refusal) =>
            cache.Thumbnail(id, progress, completed, out refusal);

        /// <summary><see cref="Pack.Preview"/> for a RawImage.</summary>
        public Texture2D Preview(string id, string progress, bool completed, out Refusal refusal) =>
            TextureOf(PreviewSprite(id, progress, completed, out refusal));

        /// <summary>The same, for an Image or a SpriteRenderer.</summary>
        public Sprite PreviewSprite(string id, string progress, bool completed, out Refusal refusal)
        {
            if (!Pack.HasPiecesOfLook && !hasTriedLook)
            {
                hasTriedLook = true;
                Pack.UseLook("", 0, Read);
            }
            return cache.Preview(id, progress, completed, out refusal);
        }

        /// <summary>Empties the cache. Pictures that are shown stay valid.</summary>
        public void ClearCache() => cache.Clear();

        public void Dispose()
        {
            isDisposing = true;
            cache.Clear();
            isDisposing = false;
        }

        private bool Add(Manifest part)
        {
            if (part != null && !Pack.AddChapter(part))
            {
                Debug.LogError("thumbgen: an added level has taken the id of a level in this chapter.");
                return false;
            }
            return part != null;
        }

        private Manifest Read(string file)
        {
            Manifest part = Parse(LoadFile?.Invoke(file));
            if (part == null)
            {
                Debug.LogError(LoadFile == null
                    ? $"thumbgen: cannot load {file}. Pack into Resources and use FromResources, or set LoadFile."
                    : $"thumbgen: {file} is missing or damaged.");
            }
            return part;
        }

        private static Manifest Parse(TextAsset file)
        {
            try
            {
                Manifest manifest = file == null ? null : JsonUtility.FromJson<Manifest>(file.text);
                return string.IsNullOrEmpty(manifest?.blankColor) ? null : manifest;
            }
            catch (ArgumentException)
            {
                return null;
            }
        }

        private static Texture2D TextureOf(Sprite sprite) => sprite == null ? null : sprite.texture;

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
            texture.Apply(updateMipmaps: false, makeNoLongerReadable: true);
            var whole = new Rect(0, 0, picture.Width, picture.Height);
            return Sprite.Create(texture, whole, new Vector2(0.5f, 0.5f), 100, 0, SpriteMeshType.FullRect);
        }

        private void Release(Sprite sprite)
        {
            // Leaving play mode has destroyed it already.
            if (sprite == null)
            {
                return;
            }
            if (!isDisposing)
            {
                // Only Unity knows whether something still shows it, and frees it here if nothing does.
                droppedBytes += 4L * sprite.texture.width * sprite.texture.height + BytesOfATexture;
                if (droppedBytes >= BytesWorthUnloading)
                {
                    droppedBytes = 0;
                    Resources.UnloadUnusedAssets();
                }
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
