// A main() that stores a rectangle of bytes, in rows with no padding, four per invocation. The
// including shader declares `size`, the buffer `bytes`, and compute_byte(position, previous_byte).
void main() {
    uint word_index = invocation_index();
    if (4 * word_index >= size.x * size.y) {
        return;
    }
    uint word = bytes[word_index];
    uvec2 position = uvec2(4 * word_index % size.x, 4 * word_index / size.x);
    for (int shift = 0; shift < 32 && position.y < size.y; shift += 8) {
        uint value = compute_byte(position, bitfieldExtract(word, shift, 8));
        word = bitfieldInsert(word, value, shift, 8);
        position = position.x + 1 < size.x ? position + uvec2(1, 0) : uvec2(0, position.y + 1);
    }
    bytes[word_index] = word;
}
