#pragma once

#include <cstddef>
#include <functional>

namespace splinebake {

/// The number of threads that the machine runs at once; at least 1.
unsigned available_threads();

/// Calls work(0) to work(count - 1) on up to `threads` threads.
/// If calls throw, the exception of the lowest index is rethrown, so errors do not depend on timing.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace splinebake
