// Declares the part of Kaitai's C++ runtime that the schemas' output calls. Nothing is defined.
#pragma once
#include <stdint.h>
#include <string>

#define KAITAI_STRUCT_VERSION 11000L

namespace kaitai {
struct kstream {
    kstream(const std::string& data);
    bool is_eof() const;
    uint64_t pos();
    uint64_t size();
    void seek(uint64_t position);
    uint8_t read_u1();
    uint16_t read_u2be(), read_u2le();
    uint32_t read_u4be(), read_u4le();
    uint64_t read_u8be(), read_u8le();
    int32_t read_s4be(), read_s4le();
    int64_t read_s8be(), read_s8le();
    float read_f4be(), read_f4le();
    std::string read_bytes(std::streamsize size);
    std::string read_bytes_full();
    std::string read_bytes_term(char term, bool include, bool consume, bool eos_error);
    static int mod(int a, int b);
};

class kstruct {
public:
    kstruct(kstream* io);
    virtual ~kstruct();
    kstream* _io();

protected:
    kstream* m__io;
};
}
