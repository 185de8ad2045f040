#include "platform/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace splinebake {

unsigned available_threads() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_lock;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    const auto take_work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::lock_guard<std::mutex> lock(failure_lock);
                if (index > failed_index) continue;
                failed_index = index;
                failure = std::current_exception();
            }
        }
    };
    std::vector<std::thread> workers;
    for (std::size_t running = 1; running < std::min<std::size_t>(threads, count); ++running) {
        try {
            workers.emplace_back(take_work);
        } catch (const std::system_error&) {
            break;  // The threads that did start share the work.
        }
    }
    take_work();
    for (std::thread& worker : workers) worker.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace splinebake
