// ./run and CMake compile this file to reject a compiler that accepts -std=c2x but lacks the C23
// features that the sources use.
typedef enum : unsigned char { ZERO } typed_enum;

[[nodiscard]] static bool is_null(const void *pointer, typed_enum) {
    return pointer == nullptr;
}

int main() {
    constexpr int values[1] = {};
    return is_null(values, ZERO);
}
