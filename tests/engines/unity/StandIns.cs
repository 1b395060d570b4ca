// The little of Unity that thumbgen's scripts use, with Unity's signatures, so that they compile and run without it.

using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;

namespace UnityEngine
{
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum TextureFormat { RGBA32 = 4 }
    public enum RuntimePlatform { OSXEditor, WindowsEditor = 7, LinuxEditor = 16 }
    public enum SpriteMeshType { FullRect, Tight }

    public class Object
    {
        internal bool Destroyed { get; private set; }

        public static void Destroy(Object obj)
        {
            if (!Application.isPlaying)
            {
                throw new InvalidOperationException("Destroy may not be called from edit mode.");
            }
            DestroyImmediate(obj);
        }

        public static void DestroyImmediate(Object obj) => obj.Destroyed = true;
    }

    public sealed class Texture2D : Object
    {
        private byte[] loaded;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            this.width = width;
            this.height = height;
            IsPlainRgba = textureFormat == TextureFormat.RGBA32 && !mipChain;
        }

        public int width { get; }
        public int height { get; }
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public TextureWrapMode wrapMode { get; set; }
        internal bool IsPlainRgba { get; }
        internal byte[] UploadedBottomUp { get; private set; }

        public void LoadRawTextureData(byte[] data) => loaded = data;
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) =>
            UploadedBottomUp = makeNoLongerReadable ? loaded : null;
    }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; private set; }

        public static Sprite Create(
            Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType) =>
            new Sprite { texture = texture };
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public struct Vector2
    {
        public Vector2(float x, float y) { }
    }

    public sealed class TextAsset
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    /// <summary>As Unity's, it fills public fields, and passes over members that are missing or unknown.</summary>
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            try
            {
                byte[] bytes = Encoding.UTF8.GetBytes(json);
                using (var reader = JsonReaderWriterFactory.CreateJsonReader(bytes, XmlDictionaryReaderQuotas.Max))
                {
                    reader.MoveToContent();
                    return (T)Read(reader, typeof(T));
                }
            }
            catch (XmlException error)
            {
                throw new ArgumentException($"JSON parse error: {error.Message}");
            }
        }

        // The reader shows each JSON value as an XML element.
        private static object Read(XmlDictionaryReader reader, Type type)
        {
            if (type == typeof(string) || type.IsPrimitive)
            {
                return Convert.ChangeType(reader.ReadElementContentAsString(), type, CultureInfo.InvariantCulture);
            }
            var items = new ArrayList();
            object owner = type.IsArray ? null : Activator.CreateInstance(type);
            reader.ReadStartElement();
            while (reader.IsStartElement())
            {
                if (type.IsArray)
                {
                    items.Add(Read(reader, type.GetElementType()));
                }
                else if (type.GetField(reader.Name) is FieldInfo field)
                {
                    field.SetValue(owner, Read(reader, field.FieldType));
                }
                else
                {
                    reader.Skip();
                }
            }
            reader.ReadEndElement();
            return owner ?? items.ToArray(type.GetElementType());
        }
    }

    public static class Resources
    {
        internal static string Folder { get; set; }
        internal static int Loads { get; private set; }
        internal static int Unloads { get; private set; }

        public static void UnloadUnusedAssets() => Unloads++;

        // The path has no extension.
        public static T Load<T>(string path) where T : class
        {
            Loads++;
            string file = Path.Combine(Folder, path + ".json");
            return File.Exists(file) ? new TextAsset(File.ReadAllText(file)) as T : null;
        }
    }

    public static class Application
    {
        public static bool isPlaying { get; internal set; } = true;
        public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
        public static string dataPath { get; internal set; }
    }

    public static class Debug
    {
        internal static string LastError { get; private set; } = "";

        public static void Log(object message) => Console.WriteLine($"log: {message}");
        public static void LogError(object message) => LastError = message.ToString();
    }
}

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public static class AssetDatabase
    {
        public static void DisallowAutoRefresh() => Console.WriteLine("auto refresh off");
        public static void AllowAutoRefresh() => Console.WriteLine("auto refresh on");
        public static void Refresh() => Console.WriteLine("refreshed");
    }
}

namespace UnityEditor.Build
{
    public abstract class BuildPlayerProcessor
    {
        public virtual int callbackOrder => 0;
        public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
    }

    public sealed class BuildPlayerContext { }

    public sealed class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}
