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

        public ThumbnailCache(Pack pack, int capacity, Func<Picture, TTexture> create, Action<TTexture> release)
        {
            this.pack = pack;
            this.capacity = Math.Max(capacity, 1);
            this.create = create;
            this.release = release;
        }

        /// <summary><see cref="Pack.Thumbnail"/> as a texture. A repeat allocates nothing.</summary>
        public TTexture Thumbnail(string id, string progress, bool completed, out Refusal refusal) =>
            Get(Kind.Thumbnail, id, progress, completed, out refusal);

        /// <summary>The same for <see cref="Pack.Preview"/>.</summary>
        public TTexture Preview(string id, string progress, bool completed, out Refusal refusal) =>
            Get(Kind.Preview, id, progress, completed, out refusal);

        public void Clear() => Trim(0);

        private TTexture Get(Kind kind, string id, string progress, bool completed, out Refusal refusal)
        {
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
            Picture picture = kind == Kind.Preview
                ? pack.Preview(id, progress, completed, out refusal)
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
            Trim(capacity - 1);
            entries[key] = newestFirst.AddFirst(new Entry { Key = key, Texture = create(picture) });
            return newestFirst.First.Value.Texture;
        }

        private void Trim(int count)
        {
            while (entries.Count > count)
            {
                Entry oldest = newestFirst.Last.Value;
                newestFirst.RemoveLast();
                entries.Remove(oldest.Key);
                release(oldest.Texture);
            }
        }

        private enum Kind { Thumbnail, Preview, Card }

        private struct Entry
        {
            public (Kind, string, string) Key;
            public TTexture Texture;
        }
    }
}
