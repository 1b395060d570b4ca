// What the parts of the runner share: claims, files, and JSON to print.

#pragma once

#include <cstdlib>
#include <iostream>

#include "ThumbgenPackLibrary.h"
#include "thumbgen.hpp"

using thumbgen::Order;
using thumbgen::Refusal;
using thumbgen::detail::Json;
using Library = UThumbgenPackLibrary;
using Bytes = std::vector<std::uint8_t>;

inline void expect(bool holds, const char* claim) {
    if (holds) return;
    std::cerr << "not so: " << claim << '\n';
    std::exit(1);
}

inline std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string hex(const Bytes& bytes) {
    std::string text(2 * bytes.size(), '0');
    char* next = text.data();
    for (const std::uint8_t byte : bytes) {
        *next++ = "0123456789abcdef"[byte >> 4];
        *next++ = "0123456789abcdef"[byte & 15];
    }
    return text;
}

inline std::string quoted(const char* text) {
    std::string json = "\"";
    for (const char c : std::string_view(text)) {
        const auto byte = static_cast<std::uint8_t>(c);
        json += byte < ' ' || c == '"' || c == '\\' ? "\\u00" + hex({byte}) : std::string(1, c);
    }
    return json + '"';
}

inline void append(std::string& list, const std::string& item, const char* separator = ",") {
    list += (list.empty() ? "" : separator) + item;
}

inline std::string refused(EThumbgenPackRefusal refusal) {
    return std::string("\"refused\":") + (refusal == EThumbgenPackRefusal::None ? "false" : "true");
}

inline std::string member(const char* key, const std::string& value) { return quoted(key) + ':' + value; }

inline std::string object(std::initializer_list<std::string> members) {
    std::string all;
    for (const std::string& item : members) append(all, item);
    return '{' + all + '}';
}

inline std::string flag(bool holds) { return holds ? "true" : "false"; }
