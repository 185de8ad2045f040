#if UNITY_2021_2_OR_NEWER
using System;
using System.IO;
using UnityEditor.AssetImporters;

namespace Splinebake
{
    /// <summary>Imports a .level2d as a prefab.</summary>
    [ScriptedImporter(1, "level2d")]
    public sealed class Level2DImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            try
            {
                var root = Level2DBuilder.Build(File.ReadAllText(ctx.assetPath), Path.GetFileNameWithoutExtension(ctx.assetPath), ctx.AddObjectToAsset);
                ctx.AddObjectToAsset("level", root);
                ctx.SetMainObject(root);
            }
            catch (Exception error) when (error is FormatException or Newtonsoft.Json.JsonException)
            {
                ctx.LogImportError($"{ctx.assetPath}: {error.Message}");
            }
        }
    }
}
#endif
