#pragma once

#include <string>
#include <string_view>

#include "geometry/transform.hpp"

#include "text/message.hpp"

namespace splinebake {

/// Pixels a side. Few graphics cards take more.
inline constexpr int max_image_side = 16'384;

struct ImageFacts {
    Message fault;  ///< Why it cannot be used, to follow its name in a message; empty if it can.
    bool is_past_limit = false;
    std::string_view media_type;
    int width = 0, height = 0;
    bool has_alpha = false;
    Transform upright_to_stored;  ///< Within the unit square. A camera may store a JPEG on its side.
};

/// Checks that the bytes are a whole PNG or JPEG, far quicker than they could be decoded.
ImageFacts inspect_image(std::string_view bytes);

}  // namespace splinebake
