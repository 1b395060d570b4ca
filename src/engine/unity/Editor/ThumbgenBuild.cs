// Runs `thumbgen pack` from the menu and before every player build. `thumbgen init` wrote this; it is yours to edit.

namespace Thumbgen
{
    // In here, these names win over a game's own Path or Environment.
    using System;
    using System.ComponentModel;
    using System.Diagnostics;
    using System.IO;
    using System.Text;
    using UnityEditor;
    using UnityEditor.Build;
    using UnityEngine;
    using Debug = UnityEngine.Debug;

    public sealed class ThumbgenBuild : BuildPlayerProcessor
    {
        // Early, so that Addressables and other build steps see the packed assets.
        public override int callbackOrder => -1000;

        public override void PrepareForBuild(BuildPlayerContext buildPlayerContext)
        {
            if (!TryPack(out string messages))
            {
                throw new BuildFailedException(messages);
            }
        }

        [MenuItem("Tools/Pack Puzzles")]
        public static void PackFromMenu()
        {
            if (!TryPack(out string messages))
            {
                Debug.LogError(messages);
            }
        }

        private static bool TryPack(out string messages)
        {
            string project = Path.GetDirectoryName(Application.dataPath);
            var start = new ProcessStartInfo(FindThumbgen(project), "pack")
            {
                WorkingDirectory = project,
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };
            // An import in the middle of a pack would see pictures before their .meta files.
            AssetDatabase.DisallowAutoRefresh();
            try
            {
                using (Process process = Process.Start(start))
                {
                    messages = process.StandardError.ReadToEnd();
                    process.WaitForExit();
                    if (process.ExitCode != 0)
                    {
                        return false;
                    }
                }
            }
            catch (Win32Exception error)
            {
                messages = $"Cannot start thumbgen. Put it in tools or on PATH, or set THUMBGEN. {error.Message}";
                return false;
            }
            finally
            {
                AssetDatabase.AllowAutoRefresh();
            }
            Debug.Log(messages);
            AssetDatabase.Refresh();
            return true;
        }

        private static string FindThumbgen(string project)
        {
            bool isWindows = Application.platform == RuntimePlatform.WindowsEditor;
            bool isMac = Application.platform == RuntimePlatform.OSXEditor;
            string system = isWindows ? "windows" : isMac ? "macos" : "linux";
            string file = isWindows ? "thumbgen.exe" : "thumbgen";
            string[] places =
            {
                Path.Combine(project, "tools", system, file),
                Path.Combine(project, "tools", file),
                // An editor that Unity Hub started on macOS or Linux does not have the shell's PATH.
                Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.UserProfile), ".cargo", "bin", file),
            };
            return Environment.GetEnvironmentVariable("THUMBGEN") ?? Array.Find(places, File.Exists) ?? file;
        }
    }
}
