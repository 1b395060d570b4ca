// Reads the pack's manifests from the plugin's folder. Written by `thumbgen pack`, which undoes any edit.

#include "ThumbgenPackModule.h"

#include "HAL/FileManager.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/CoreDelegates.h"
#include "Misc/FileHelper.h"

DEFINE_LOG_CATEGORY_STATIC(LogThumbgenPack, Log, All);

IMPLEMENT_MODULE(FThumbgenPackModule, ThumbgenPack)

FThumbgenPackModule& FThumbgenPackModule::Loaded()
{
    FThumbgenPackModule& Module = FModuleManager::LoadModuleChecked<FThumbgenPackModule>("ThumbgenPack");
    if (Module.IsOutOfDate())
    {
        Module.ReadManifest();
    }
    return Module;
}

FThumbgenPackModule& FThumbgenPackModule::WithLook()
{
    FThumbgenPackModule& Module = Loaded();
    if (!Module.ChosenLook)
    {
        // If this fails, it is not tried for every picture.
        Module.ChosenLook.emplace("", 1.0);
        Module.UseLook("", 1.0);
    }
    return Module;
}

bool FThumbgenPackModule::UseLook(const std::string& Theme, double Density)
{
    if (!Pack.use_look(Theme, Density, [this](const std::string& File) { return Read(File); }))
    {
        UE_LOG(LogThumbgenPack, Error, TEXT("The pack has no theme '%s', or its file is missing or damaged."),
               UTF8_TO_TCHAR(Theme.c_str()));
        return false;
    }
    const double Kept = ChosenLook ? ChosenLook->second : 1.0;
    ChosenLook.emplace(Pack.look().theme, Density > 0 ? Density : Kept);
    return true;
}

thumbgen::Refusal FThumbgenPackModule::Add(const thumbgen::LevelRecord& Record)
{
    const bool bIsNew = Pack.find(Record.id) == nullptr;
    const thumbgen::Refusal Refusal = Pack.add(Record);
    if (bIsNew && Refusal == thumbgen::Refusal::none)
    {
        AddedLevels.push_back(Record);
    }
    return Refusal;
}

bool FThumbgenPackModule::LoadChapter(const std::string& Id)
{
    const thumbgen::Chapter* Chapter = Pack.find_chapter(Id);
    if (Chapter == nullptr)
    {
        UE_LOG(LogThumbgenPack, Error, TEXT("The pack has no chapter '%s'."), UTF8_TO_TCHAR(Id.c_str()));
        return false;
    }
    if (Chapter->file.empty() || std::find(LoadedChapters.begin(), LoadedChapters.end(), Id) != LoadedChapters.end())
    {
        return true;
    }
    if (!Pack.add_chapter(Read(Chapter->file)))
    {
        UE_LOG(LogThumbgenPack, Error, TEXT("%s is missing or damaged, or an added level has one of its ids."),
               *PathOf(Chapter->file));
        return false;
    }
    LoadedChapters.push_back(Id);
    return true;
}

void FThumbgenPackModule::StartupModule()
{
    Folder = IPluginManager::Get().FindPlugin(TEXT("ThumbgenPack"))->GetBaseDir();
    // Modules shut down after the objects do, which is too late to let go of one.
    PreExitHandle = FCoreDelegates::OnPreExit.AddLambda([this] { ClearTextures(); });
}

void FThumbgenPackModule::ShutdownModule()
{
    FCoreDelegates::OnPreExit.Remove(PreExitHandle);
}

void FThumbgenPackModule::ReadManifest()
{
    ClearTextures();
    FileTimes.clear();
    if (!Pack.load(Read("manifest.json")))
    {
        UE_LOG(LogThumbgenPack, Error, TEXT("%s is missing or damaged. Run thumbgen pack."), *PathOf("manifest.json"));
    }
    // A game that is being played goes on with what it had.
    if (const auto Look = std::exchange(ChosenLook, std::nullopt))
    {
        UseLook(Look->first, Look->second);
    }
    for (const thumbgen::LevelRecord& Record : std::exchange(AddedLevels, {}))
    {
        Add(Record);
    }
    for (const std::string& Id : std::exchange(LoadedChapters, {}))
    {
        LoadChapter(Id);
    }
}

void FThumbgenPackModule::ClearTextures()
{
    Cache.clear();
}

bool FThumbgenPackModule::IsOutOfDate() const
{
#if WITH_EDITOR
    // The editor outlives many packs.
    for (const auto& [File, Time] : FileTimes)
    {
        if (IFileManager::Get().GetTimeStamp(*PathOf(File)) != Time)
        {
            return true;
        }
    }
#endif
    return FileTimes.empty();
}

std::string FThumbgenPackModule::Read(const std::string& File)
{
    FileTimes[File] = IFileManager::Get().GetTimeStamp(*PathOf(File));
    TArray<uint8> Bytes;
    FFileHelper::LoadFileToArray(Bytes, *PathOf(File));
    return {Bytes.GetData(), Bytes.GetData() + Bytes.Num()};
}

FString FThumbgenPackModule::PathOf(const std::string& File) const
{
    return Folder / FString(UTF8_TO_TCHAR(File.c_str()));
}
