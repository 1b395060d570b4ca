// Keeps the textures that were asked for last. Written by `thumbgen pack`, which undoes any edit.

namespace ThumbgenPack
{
    using System;
    using System.Collections.Generic;

    public sealed class ThumbnailCache<TTexture>
    {
        private readonly Pack pack;
        private readonly int capacity;
        private readonly Func<Picture, TTexture> create;
        private readonly Action<TTexture> release;
        private readonly LinkedList<Entry> newestFirst = new LinkedList<Entry>();
        private readonly Dictionary<(Kind, string, string), LinkedListNode<Entry>> entries =
            new Dictionary<(Kind, string, string), LinkedListNode<Entry>>();
        private long bytes, mostBytes = 64 << 20;
        private PackedLook look;

        public ThumbnailCache(Pack pack, int capacity, Func<Picture, TTexture> create, Action<TTexture> release)
        {
            this.pack = pack;
            this.capacity = Math.Max(capacity, 1);
            this.create = create;
            this.release = release;
        }

        /// <summary>How many bytes of pixels it keeps. The newest texture is kept whatever its size.</summary>
        public long MostBytes
        {
            get => mostBytes;
            set
            {
                mostBytes = value;
                Trim(capacity, mostBytes);
            }
        }

        /// <summary><see cref="Pack.Thumbnail"/> as a texture. A repeat allocates nothing.</summary>
        public TTexture Thumbnail(string id, string progress, bool completed, out Refusal refusal) =>
            Get(Kind.Thumbnail, id, progress, completed, out refusal);

        /// <summary>The same for <see cref="Pack.Preview"/>.</summary>
        public TTexture Preview(string id, string progress, bool completed, out Refusal refusal) =>
            Get(Kind.Preview, id, progress, completed, out refusal);

        /// <summary>The same for <see cref="Pack.ThumbnailOf"/>.</summary>
        public TTexture ThumbnailOf(string progress, out Refusal refusal) =>
            Get(Kind.Progress, null, progress, false, out refusal);

        public void Clear() => Trim(0, 0);

        private TTexture Get(Kind kind, string id, string progress, bool completed, out Refusal refusal)
        {
            if (look != pack.Look)
            {
                look = pack.Look;
                Clear();
            }
            var key = (kind, id, completed ? null : progress ?? "");
            if (kind == Kind.Preview && key.Item3?.Length == 0 && pack.Find(id) is Level level && !level.IsSudoku)
            {
                // Untouched nonograms of one shape share a card.
                key = (Kind.Card, level.shape, "");
            }
            if (entries.TryGetValue(key, out LinkedListNode<Entry> node))
            {
                refusal = Refusal.None;
                newestFirst.Remove(node);
                newestFirst.AddFirst(node);
                return node.Value.Texture;
            }
            Picture picture = kind == Kind.Preview ? pack.Preview(id, progress, completed, out refusal)
                : kind == Kind.Progress ? pack.ThumbnailOf(progress, out refusal)
                : pack.Thumbnail(id, progress, completed, out refusal);
            if (refusal == Refusal.NoPieces)
            {
                return Thumbnail(id, progress, completed, out _);
            }
            if (refusal != Refusal.None)
            {
                // Damaged saves share the untouched level's picture, so that they push nothing out.
                return picture == null ? default(TTexture) : Get(kind, id, "", false, out _);
            }
            Trim(capacity - 1, mostBytes - picture.Rgba.Length);
            bytes += picture.Rgba.Length;
            var entry = new Entry { Key = key, Bytes = picture.Rgba.Length, Texture = create(picture) };
            entries[key] = newestFirst.AddFirst(entry);
            return newestFirst.First.Value.Texture;
        }

        private void Trim(int count, long room)
        {
            while (entries.Count > count || (entries.Count > 0 && bytes > room))
            {
                Entry oldest = newestFirst.Last.Value;
                newestFirst.RemoveLast();
                entries.Remove(oldest.Key);
                bytes -= oldest.Bytes;
                release(oldest.Texture);
            }
        }

        private enum Kind { Thumbnail, Preview, Card, Progress }

        private struct Entry
        {
            public (Kind, string, string) Key;
            public int Bytes;
            public TTexture Texture;
        }
    }
}
