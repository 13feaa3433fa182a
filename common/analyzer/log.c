#include "log.h"

// Locations that no memory_range has.
constexpr uint64_t SHARED_MEMORY = UINT64_C(1) << 63;
constexpr uint64_t UNLISTED_DESCRIPTOR = UINT64_C(1) << 62;

static const memory_range *find_descriptor(const dispatch_log *log, const log_site *site,
                                           uint32_t element) {
    for (const memory_range *range = log->descriptors;
         range < log->descriptors + log->descriptor_count; range++) {
        if (range->set == site->set && range->binding == site->binding &&
            range->element == element) {
            return range;
        }
    }
    return nullptr;
}

// Returns a buffer that holds the access, or else the nearest one that begins before it.
static const memory_range *find_buffer(const dispatch_log *log, uint64_t address, uint32_t size) {
    const memory_range *nearest = nullptr;
    for (const memory_range *range = log->buffers; range < log->buffers + log->buffer_count;
         range++) {
        if (range->address <= address && address - range->address + size <= range->size) {
            return range;
        }
        if (range->address <= address && (!nearest || range->address > nearest->address)) {
            nearest = range;
        }
    }
    return nearest;
}

resolved_access resolve_access(const dispatch_log *log, const log_record *record,
                               const memory_range **cache) {
    const log_site *site = get_site(log, record);
    const memory_range **range = &cache[get_site_index(record)];
    const uint64_t unlisted = UNLISTED_DESCRIPTOR | (uint64_t)(site->set % 8) << 59 |
                              (uint64_t)(site->binding % 2048) << 48;
    uint64_t offset = record->low;
    if (site->space == SPACE_SHARED) {
        return (resolved_access){SHARED_MEMORY | (uint64_t)record->workgroup << 24 | offset,
                                 nullptr, offset, true};
    }
    if (site->space == SPACE_IMAGE) { // rows of 65,536 texels
        offset = ((uint64_t)(record->high % 4096) << 32 | offset) * site->size;
        return (resolved_access){unlisted | offset, nullptr, offset, true};
    }
    if (site->space == SPACE_ADDRESS) {
        const uint64_t address = (uint64_t)record->high << 32 | record->low;
        if (!*range || address < (*range)->address ||
            address - (*range)->address + site->size > (*range)->size) {
            *range = find_buffer(log, address, site->size);
        }
        if (!*range) {
            return (resolved_access){.offset = address};
        }
        offset = address - (*range)->address;
    } else if (!*range || (*range)->element != record->high) {
        *range = find_descriptor(log, site, record->high);
    }
    if (!*range) {
        return (resolved_access){unlisted | (uint64_t)record->high << 32 | offset, nullptr, offset,
                                 true};
    }
    return (resolved_access){(*range)->location + offset, *range, offset,
                             offset + site->size <= (*range)->size};
}
