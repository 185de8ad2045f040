// Replaces the program's operator new on Linux, to ask for huge pages under a large level. Faulting memory in 4 KiB at
// a time is about a fifth of a large bake. Only the program links this, never a library.
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t large_array = 4 * huge_page;
/// A thread that has asked for less is baking a small level, for which clearing a huge page would be a waste.
constexpr std::size_t much_memory = 32 * huge_page;

void advise(void* memory, std::size_t size) {
    const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(memory) % huge_page) % huge_page;
    madvise(static_cast<char*>(memory) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace

void* operator new(std::size_t size) {
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) throw std::bad_alloc();
    if (size >= large_array) {
        advise(memory, size);
        return memory;
    }
    // Small arrays come from a heap that grows upwards, so the advice is for what lies just ahead.
    thread_local std::size_t asked = 0;
    thread_local std::array<std::uintptr_t, 256> advised_pages{};
    const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(memory) / huge_page;
    if ((asked += size) > much_memory && std::exchange(advised_pages[page % advised_pages.size()], page) != page) {
        advise(memory, large_array);
    }
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
