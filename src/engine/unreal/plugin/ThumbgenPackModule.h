// The pack that all nodes share. Written by `thumbgen pack`, which undoes any edit.

#pragma once

#include "CoreMinimal.h"
#include "Engine/Texture2D.h"
#include "Modules/ModuleManager.h"
#include "UObject/StrongObjectPtr.h"
#include "thumbgen.hpp"

class FThumbgenPackModule : public IModuleInterface
{
public:
    thumbgen::Pack Pack;
    // The strong pointer hides a texture from garbage collection while it is cached. After that it lives for as long
    // as a brush or a property refers to it.
    thumbgen::Cache<TStrongObjectPtr<UTexture2D>> Cache{Pack, thumbgen::Order::bgra, 1024};

    /** The module, once it has read the manifest. */
    static FThumbgenPackModule& Loaded();

    /** The same, once it has read a look too. */
    static FThumbgenPackModule& WithLook();

    bool UseLook(const std::string& Theme, double Density);
    thumbgen::Refusal Add(const thumbgen::LevelRecord& Record);

    /** Whether the pack has this chapter and now knows its levels. */
    bool LoadChapter(const std::string& Id);

    void StartupModule() override;
    void ShutdownModule() override;

private:
    FString Folder;
    FDelegateHandle PreExitHandle;
    /** Each file that has been read, with the time that it had then. */
    std::map<std::string, FDateTime> FileTimes;
    /** What the game has asked for, which it keeps when the editor reads the pack again. */
    std::vector<std::string> LoadedChapters;
    std::vector<thumbgen::LevelRecord> AddedLevels;
    std::optional<std::pair<std::string, double>> ChosenLook;

    void ReadManifest();
    void ClearTextures();
    bool IsOutOfDate() const;
    std::string Read(const std::string& File);
    FString PathOf(const std::string& File) const;
};
