// Replaces the program's operator new on Linux, to ask for huge pages under large arrays. Faulting those in 4 KiB at a
// time is about a tenth of a large bake. Only the program links this, never a library.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t large_array = 4 * huge_page;

}  // namespace

void* operator new(std::size_t size) {
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) throw std::bad_alloc();
    if (size < large_array) return memory;
    const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(memory) % huge_page) % huge_page;
    madvise(static_cast<char*>(memory) + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
