#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace splinebake {

/// The number of threads that the machine runs at once; at least 1.
unsigned available_threads();

/// Calls work(0) to work(count - 1) on up to `threads` threads.
/// If calls throw, the exception of the lowest index is rethrown, so errors do not depend on timing.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

/// While this lives, code on this thread may spread its work over so many threads. parallel_for shares an allowance out
/// among its calls, so a lone large task gets all the threads and many small ones get one each.
class ThreadAllowance {
public:
    explicit ThreadAllowance(unsigned threads);
    ThreadAllowance(const ThreadAllowance&) = delete;
    ThreadAllowance& operator=(const ThreadAllowance&) = delete;
    ~ThreadAllowance();

    /// 1 where none was given.
    static unsigned threads();

private:
    unsigned outer_;
};

/// Calls work(first, end) for each range of `size` numbers below `count`, on the threads that are allowed.
void parallel_ranges(std::size_t count, std::size_t size, const std::function<void(std::size_t, std::size_t)>& work);
/// Calls work(task) for each task, on the threads that are allowed. One that is more than a thread's share of the whole
/// runs alone, and may use them all. Work of less than `worth_a_thread` in all is done before a thread would start.
void parallel_by_size(std::span<const double> sizes, double worth_a_thread,
                      const std::function<void(std::size_t)>& work);
/// Like parallel_for, for work whose results must come out in order. Once work(index, await_turn) has called
/// await_turn(), all the work before it is done, and none after it is past its own call.
void parallel_in_turn(std::size_t count, unsigned threads,
                      const std::function<void(std::size_t, const std::function<void()>&)>& work);
}  // namespace splinebake
