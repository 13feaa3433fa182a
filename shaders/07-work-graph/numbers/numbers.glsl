// The smallest graph: `deal` sends each number to `evens` or to `odds`, which count and sum them.
struct Range {
    uint count;
    uint workgroups;
};

struct Number {
    uint value;
};

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Totals { uint even_count, even_sum, odd_count, odd_sum; } totals;
