// A pack's levels, saves, pictures and games for any C++17 engine.
// It throws nothing, and all text is UTF-8. Written by `thumbgen pack`, which undoes any edit.

// Not `#pragma once`: a project with two packs has two copies.
#ifndef THUMBGEN_HPP
#define THUMBGEN_HPP

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <list>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace thumbgen {

#include "thumbgen/types.hpp"

#include "thumbgen/text.hpp"

#include "thumbgen/saves.hpp"

#include "thumbgen/rules.hpp"

#include "thumbgen/line_logic.hpp"

#include "thumbgen/techniques.hpp"

#include "thumbgen/record.hpp"

#include "thumbgen/pieces.hpp"

#include "thumbgen/manifest.hpp"

#include "thumbgen/pack.hpp"

#include "thumbgen/cache.hpp"

#include "thumbgen/game.hpp"

} // namespace thumbgen

#endif
