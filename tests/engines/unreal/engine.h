// The little of Unreal that thumbgen's plugin uses, with Unreal's names, so that it compiles and runs without it.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <vector>

#define UCLASS(...)
#define UENUM(...)
#define UMETA(...)
#define UFUNCTION(...)
#define UPROPERTY(...)
#define USTRUCT(...)
#define GENERATED_BODY()
#define DEFINE_LOG_CATEGORY_STATIC(...)
#define IMPLEMENT_MODULE(...)
#define UE_LOG(Category, Verbosity, ...) static_cast<void>(std::fprintf(stderr, __VA_ARGS__))
#define TEXT(Literal) Literal
#define TCHAR_TO_UTF8(Text) (Text)
#define UTF8_TO_TCHAR(Text) (Text)
#define WITH_EDITOR 1

using int32 = std::int32_t;
using uint8 = std::uint8_t;

class FString {
public:
    FString(const char* text = "") : value(text) {}
    const char* operator*() const { return value.c_str(); }
    FString operator/(const FString& name) const { return (value + '/' + name.value).c_str(); }
    bool IsEmpty() const { return value.empty(); }

private:
    std::string value;
};

template <class T> class TArray {
public:
    TArray() = default;
    TArray(const T* first, int32 count) : items(first, first + count) {}
    T* GetData() { return items.data(); }
    const T* GetData() const { return items.data(); }
    int32 Num() const { return static_cast<int32>(items.size()); }
    void Reset() { items.clear(); }
    void Add(const T& item) { items.push_back(item); }
    T& AddDefaulted_GetRef() { return items.emplace_back(); }
    auto begin() const { return items.begin(); }
    auto end() const { return items.end(); }

private:
    std::vector<T> items;
};

struct UObject {
    int strong_references = 0;
};

template <class T> T* NewObject() {
    static std::vector<std::unique_ptr<T>> all;
    return all.emplace_back(std::make_unique<T>()).get();
}

struct FIntPoint {
    int32 X = 0, Y = 0;
};

struct FColor {
    FColor(uint8 red, uint8 green, uint8 blue, uint8 alpha) : R(red), G(green), B(blue), A(alpha) {}
    uint8 R, G, B, A;
};

struct FLinearColor {
    explicit FLinearColor(const FColor& color) : source(color) {}
    FColor source;
};

struct UBlueprintFunctionLibrary : UObject {};
struct FTableRowBase {};

struct FSoftObjectPath {
    explicit FSoftObjectPath(FString text = {}) : path(std::move(text)) {}
    FString path;
};

template <class T> struct TSoftObjectPtr {
    TSoftObjectPtr() = default;
    explicit TSoftObjectPtr(FSoftObjectPath object) : target(std::move(object)) {}
    FString ToString() const { return target.path; }

private:
    FSoftObjectPath target;
};

template <class T> class TStrongObjectPtr {
public:
    explicit TStrongObjectPtr(T* target) : object(target, [](T* held) { --held->strong_references; }) {
        ++target->strong_references;
    }
    T* Get() const { return object.get(); }

private:
    std::shared_ptr<T> object;
};

enum EPixelFormat : uint8 { PF_B8G8R8A8 };
enum TextureFilter : uint8 { TF_Nearest, TF_Bilinear, TF_Default };
enum TextureAddress : uint8 { TA_Wrap, TA_Clamp };
enum TextureGroup : uint8 { TEXTUREGROUP_World, TEXTUREGROUP_UI, TEXTUREGROUP_Pixels2D };
enum EBulkDataLockFlags : uint8 { LOCK_READ_WRITE };

struct FByteBulkData {
    std::vector<uint8> bytes;
    bool locked = false;

    void* Lock(EBulkDataLockFlags) {
        locked = true;
        return bytes.data();
    }
    void Unlock() { locked = false; }
};
struct FTexture2DMipMap {
    FByteBulkData BulkData;
};
struct FTexturePlatformData {
    FTexture2DMipMap Mips[1];
};

class UTexture2D : public UObject {
public:
    TextureFilter Filter = TF_Default;
    TextureGroup LODGroup = TEXTUREGROUP_World;
    TextureAddress AddressX = TA_Wrap, AddressY = TA_Wrap;
    bool SRGB = false;

    static UTexture2D* CreateTransient(int32 width, int32 height, EPixelFormat) {
        UTexture2D* texture = all.emplace_back(std::make_unique<UTexture2D>()).get();
        texture->columns = width;
        texture->data.Mips[0].BulkData.bytes.resize(std::size_t{4} * static_cast<std::size_t>(width * height));
        return texture;
    }
    FTexturePlatformData* GetPlatformData() { return &data; }
    void UpdateResource() {
        const bool is_set_up = Filter != TF_Default && AddressX == TA_Clamp && AddressY == TA_Clamp && SRGB;
        if (is_set_up && !data.Mips[0].BulkData.locked) uploaded = data.Mips[0].BulkData.bytes;
    }

    /// Frees every texture that no strong pointer holds, and returns how many are left.
    static std::size_t collect_garbage() {
        all.erase(std::remove_if(all.begin(), all.end(), [](auto& t) { return t->strong_references == 0; }), all.end());
        return all.size();
    }
    int columns = 0;
    /// Empty unless the texture was unlocked and given its filter and clamped before its upload.
    std::vector<uint8> uploaded;

private:
    static inline std::vector<std::unique_ptr<UTexture2D>> all;
    FTexturePlatformData data;
};

struct FMemory {
    static void Memcpy(void* to, const void* from, std::size_t count) { std::memcpy(to, from, count); }
};

using FDateTime = std::filesystem::file_time_type;

struct IFileManager {
    static IFileManager Get() { return {}; }
    FDateTime GetTimeStamp(const char* path) {
        std::error_code missing;
        return std::filesystem::last_write_time(path, missing);
    }
};

struct FFileHelper {
    static bool LoadFileToArray(TArray<uint8>& result, const char* path) {
        std::ifstream file(path, std::ios::binary);
        const std::vector<uint8> bytes(std::istreambuf_iterator<char>(file), {});
        result = TArray<uint8>(bytes.data(), static_cast<int32>(bytes.size()));
        return file.is_open();
    }
};

struct IPlugin {
    FString folder;
    FString GetBaseDir() const { return folder; }
};

struct IPluginManager {
    std::map<std::string, IPlugin> plugins;

    static IPluginManager& Get() {
        static IPluginManager manager;
        return manager;
    }
    IPlugin* FindPlugin(const char* name) { return &plugins.at(name); }
};

using FDelegateHandle = std::size_t;

struct FSimpleMulticastDelegate {
    std::vector<std::function<void()>> listeners;

    FDelegateHandle AddLambda(std::function<void()> listener) {
        listeners.push_back(std::move(listener));
        return listeners.size() - 1;
    }
    void Remove(FDelegateHandle handle) { listeners[handle] = [] {}; }
    void Broadcast() const {
        for (const auto& listener : listeners) listener();
    }
};

struct FCoreDelegates {
    static inline FSimpleMulticastDelegate OnPreExit;
};

struct IModuleInterface {
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
    virtual void ShutdownModule() {}
};

struct FModuleManager {
    template <class Module> static Module& LoadModuleChecked(const char*) {
        static std::unique_ptr<Module> module;
        if (!module) {
            module = std::make_unique<Module>();
            module->StartupModule();
        }
        return *module;
    }
};
