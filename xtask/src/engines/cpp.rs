//! The C++ of an Unreal pack, compiled with g++ over stand-ins for Unreal's classes and run under sanitizers.

use std::path::PathBuf;

use anyhow::Result;

use super::game::Game;
use super::runner::Runner;
use super::{Workshop, catalog, expect_caught, passed, play, test_file};
use crate::shell;

/// What the plugin may include. All of it is in the one stand-in header.
const ENGINE_HEADERS: [&str; 12] = [
    "CoreMinimal.h",
    "Engine/DataTable.h",
    "Engine/Texture2D.h",
    "HAL/FileManager.h",
    "Interfaces/IPluginManager.h",
    "Kismet/BlueprintFunctionLibrary.h",
    "Misc/CoreDelegates.h",
    "Misc/FileHelper.h",
    "Modules/ModuleManager.h",
    "TextureResource.h",
    "UObject/Object.h",
    "UObject/StrongObjectPtr.h",
];
const PACKS: [&str; 2] = ["Pack", "Puzzles"];
const STRICT: [&str; 9] = [
    "-fno-exceptions",
    "-fno-rtti",
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wshadow",
    "-Wconversion",
    "-Wsign-conversion",
    "-Werror",
];
const SANITIZED: &[&str] = &[
    "-std=c++17",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

pub fn check(workshop: &Workshop) -> Result<()> {
    let game = Game::unreal(workshop, "game")?;
    game.configure("\n[[target]]\nengine = \"unreal\"\noutput = \"Plugins/Pack\"\n")?;
    let pack = game.pack("Plugins/Pack")?;
    write_engine_headers(&game)?;
    let module = |pack: &str| game.dir.join(format!("Plugins/{pack}/Source/Thumbgen{pack}"));
    let library = |pack: &str| module(pack).join(format!("Private/Thumbgen{pack}Library.cpp"));
    // Unreal compiles a module's files as one too, which is far quicker.
    for pack in PACKS {
        let include =
            |part| format!("#include \"Plugins/{pack}/Source/Thumbgen{pack}/Private/Thumbgen{pack}{part}.cpp\"\n");
        game.write(&format!("{pack}.cpp"), &["Game", "Library", "Module"].map(include).concat())?;
    }
    let header = module("Pack").join("Public/thumbgen.hpp");

    let gxx = || {
        let mut gxx = workshop.command("g++");
        gxx.args(STRICT);
        gxx
    };
    shell::output(gxx().args(["-std=c++17", "-fsyntax-only"]).arg(&header))?;
    let build = |flags: &[&str]| -> Result<Runner> {
        let includes: [PathBuf; 4] = [
            game.dir.join("Engine"),
            test_file("unreal"),
            module("Pack").join("Public"),
            module("Puzzles").join("Public"),
        ];
        let mut gxx = gxx();
        for folder in includes {
            gxx.arg("-I").arg(folder);
        }
        gxx.args(flags).args(["-o", "runner"]).arg(test_file("unreal/runner.cpp"));
        shell::output(gxx.args(PACKS.map(|pack| game.dir.join(format!("{pack}.cpp")))))?;
        Ok(Runner { language: "C++", workshop, command: vec![workshop.dir.join("runner")] })
    };
    let runner = build(SANITIZED)?;
    passed("the header compiles alone, and the plugins of two packs link together");
    runner.check_vectors()?;
    runner.check_pack(&pack)?;
    runner.check_catalog(&catalog::Packs::new(workshop, "unreal", "catalog")?)?;
    runner.check_behaviour()?;
    passed("cached textures outlive garbage collection, and damaged manifests leave the sanitizers silent");
    let previews = play::Packs::new(workshop, "previews")?;
    runner.check_previews(&previews)?;
    build(&["-std=c++20", "-O2"])?.report_time(&previews)?;

    let bounds_check = ["board.cells[cell]) >= colors", "board.cells[cell]) > colors"];
    expect_caught(&header, bounds_check, "Assertion", || build(SANITIZED)?.check_vectors())?;
    let weak = [
        "return TStrongObjectPtr<UTexture2D>(Texture);",
        "return TStrongObjectPtr<UTexture2D>((Texture->strong_references = -1, Texture));",
    ];
    expect_caught(&library("Pack"), weak, "heap-use-after-free", || build(SANITIZED)?.check_vectors())?;
    passed("two planted faults are caught");
    Ok(())
}

/// The engine's headers, and those that its header tool would generate.
fn write_engine_headers(game: &Game) -> Result<()> {
    for header in ENGINE_HEADERS {
        game.write(&format!("Engine/{header}"), "#include \"engine.h\"\n")?;
    }
    for pack in PACKS {
        let export = format!("#define THUMBGEN{}_API\n", pack.to_uppercase());
        game.write(&format!("Engine/Thumbgen{pack}Types.generated.h"), &export)?;
        game.write(&format!("Engine/Thumbgen{pack}Library.generated.h"), "")?;
        game.write(&format!("Engine/Thumbgen{pack}Game.generated.h"), "")?;
    }
    Ok(())
}
