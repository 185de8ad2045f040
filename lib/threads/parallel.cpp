#include "threads/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace splinebake {

namespace {

thread_local unsigned allowed_threads = 1;

}  // namespace

ThreadAllowance::ThreadAllowance(unsigned threads) : outer_(std::exchange(allowed_threads, std::max(threads, 1U))) {}
ThreadAllowance::~ThreadAllowance() { allowed_threads = outer_; }
unsigned ThreadAllowance::threads() { return allowed_threads; }

void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count <= size) return work(0, count);
    parallel_for((count + size - 1) / size, allowed_threads,
                 [&](std::size_t range) { work(range * size, std::min(count, (range + 1) * size)); });
}

void parallel_by_size(std::span<const double> sizes, double worth_a_thread,
                      const std::function<void(std::size_t)>& work) {
    const double share = std::accumulate(sizes.begin(), sizes.end(), 0.0) / allowed_threads;
    // The order is kept, so that the first failure is the same on any number of threads.
    for (std::size_t first = 0, end = 0; first < sizes.size(); first = end) {
        double total = 0;
        while (end < sizes.size() && sizes[end] <= share) total += sizes[end++];
        parallel_for(end - first, total < worth_a_thread ? 1 : allowed_threads,
                     [&](std::size_t task) { work(first + task); });
        if (end < sizes.size()) work(end++);
    }
}

unsigned available_threads() { return std::max(1U, std::thread::hardware_concurrency()); }

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_lock;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    const auto take_work = [&] {
        const ThreadAllowance share(static_cast<unsigned>(threads / std::max<std::size_t>(count, 1)));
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

void parallel_in_turn(std::size_t count, unsigned threads,
                      const std::function<void(std::size_t, const std::function<void()>&)>& work) {
    struct Abandoned {};
    std::mutex lock;
    std::condition_variable changed;
    std::atomic<std::size_t> turn = 0;
    std::size_t first_failure = count;
    const auto announce = [&](auto change) {
        const std::lock_guard<std::mutex> guard(lock);
        change();
        changed.notify_all();
    };
    parallel_for(count, threads, [&](std::size_t index) {
        const std::function<void()> await_turn = [&] {
            // A turn is over sooner than a thread that sleeps would wake.
            for (int tries = 0; tries < 2000 && turn + 1 == index; ++tries) std::this_thread::yield();
            std::unique_lock<std::mutex> guard(lock);
            changed.wait(guard, [&] { return turn == index || first_failure < index; });
            // The earlier failure is the one that is rethrown.
            if (turn != index) throw Abandoned{};
        };
        try {
            work(index, await_turn);
            await_turn();
        } catch (...) {
            announce([&] { first_failure = std::min(first_failure, index); });
            throw;
        }
        announce([&] { turn = index + 1; });
    });
}
}  // namespace splinebake
