#pragma once
#include "kaitaistruct.h"

namespace kaitai {
struct undecided_endianness_error {
    undecided_endianness_error(std::string path);
};

template <typename T> struct validation_not_equal_error {
    validation_not_equal_error(const T& expected, const T& actual, kstream*, std::string path);
};
template <typename T> struct validation_less_than_error {
    validation_less_than_error(const T& min, const T& actual, kstream*, std::string path);
};
template <typename T> struct validation_greater_than_error {
    validation_greater_than_error(const T& max, const T& actual, kstream*, std::string path);
};
template <typename T> struct validation_not_in_enum_error {
    validation_not_in_enum_error(const T& actual, kstream*, std::string path);
};
}
