// A graph with every launch mode and kind of output. Each node counts its items in its own column.
struct Range {
    uint count, workgroups;
};

/* The other members are derived from the id, to check that each type is transferred intact. */
struct Item {
    uint id;
    int negated;
    float halved;
    uint workgroups;
};

struct Violation { uint fault; };

const uint LEFT = 0, RIGHT = 1, ARRAY = 2, COLUMN_COUNT = 3;

layout(binding = 0) coherent buffer Counters { uint counters[]; };

Item make_item(uint id) {
    return Item(id, -int(id), id * 0.5, id % 5);
}

void count_item(uint column, Item item, uint amount) {
    atomicAdd(counters[item.id * COLUMN_COUNT + column],
              item == make_item(item.id) ? amount : 1 << 30);
}
