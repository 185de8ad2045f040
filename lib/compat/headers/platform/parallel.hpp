#include "threads/parallel.hpp"
