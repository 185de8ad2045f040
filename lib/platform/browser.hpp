#pragma once

#include <string>

namespace splinebake {

/// Hands a URL to the user's browser, with no shell between, and does not wait. False if nothing could be started.
bool open_in_browser(const std::string& url);

}  // namespace splinebake
