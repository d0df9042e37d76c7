// The kernels that are the same for every rule, in the C that OpenCL and CUDA share. layout.h
// explains the words. The dialect and the layout's numbers come before this.

typedef unsigned int Word;
typedef unsigned char Byte;

typedef struct {
  Index planeBytes;
  Word width, height, slices, columns, length, longer, band, rowBytes;
} Shape;

// One plane of one column of one row. They lie in that order: column, plane, row, slice.
typedef struct __attribute__((aligned(4 * WORDS))) {
  Word words[WORDS];
} Item;

// A thread's part of the grid.
typedef struct {
  Word column, row, slice, end;
} Lane;

FUNCTION Lane laneOf(Shape shape) {
  const Index groups = (shape.height + ROWS - 1) / ROWS;
  const Index line = THREAD / shape.columns;
  const Word slice = (Word)min(line / groups * shape.band, (Index)shape.slices);
  const Lane lane = {(Word)(THREAD % shape.columns), (Word)(line % groups) * ROWS, slice,
                     min(slice + shape.band, shape.slices)};
  return lane;
}

FUNCTION Word startOf(Shape shape, Word column) {
  return column * shape.length + min(column, shape.longer);
}

FUNCTION Word lengthOf(Shape shape, Word column) { return shape.length + (column < shape.longer); }

FUNCTION Word lowBits(Word count) { return count < 32 ? (1u << count) - 1 : ~0u; }

FUNCTION Word wrapped(int position, Word size) {
  const int rest = position % (int)size;
  return rest < 0 ? rest + size : rest;
}

// From the host's rows of bits. A line is a row of any slice.
KERNEL void deal(GLOBAL const Byte* from, GLOBAL Item* to, Shape shape) {
  const Lane lane = laneOf(shape);
  const Word first = startOf(shape, lane.column) * WORDS;
  const Word end = min(first + lengthOf(shape, lane.column) * WORDS, shape.width);
  for (Index slice = lane.slice; slice < lane.end; ++slice) {
    for (Word row = lane.row; row < min(lane.row + ROWS, shape.height); ++row) {
      const Index line = slice * shape.height + row;
      for (int plane = 0; plane < PLANES; ++plane) {
        GLOBAL const Byte* bits = from + plane * shape.planeBytes + line * shape.rowBytes;
        Item item;
#pragma unroll
        for (int word = 0; word < WORDS; ++word) {
          item.words[word] = 0;
          for (Word x = first + word, bit = 0; x < end; x += WORDS, ++bit) {
            item.words[word] |= (Word)(bits[x / 8] >> x % 8 & 1) << bit;
          }
        }
        to[(line * PLANES + plane) * shape.columns + lane.column] = item;
      }
    }
  }
}

// The other way. A lane writes the bytes that start in its column.
KERNEL void gather(GLOBAL const Item* from, GLOBAL Byte* to, Shape shape) {
  const Lane lane = laneOf(shape);
  const Word start = startOf(shape, lane.column);
  const Word length = lengthOf(shape, lane.column);
  const Word end = min((start + length) * WORDS, shape.width);
  for (Index slice = lane.slice; slice < lane.end; ++slice) {
    for (Word row = lane.row; row < min(lane.row + ROWS, shape.height); ++row) {
      const Index line = slice * shape.height + row;
      for (int plane = 0; plane < PLANES; ++plane) {
        GLOBAL const Item* own = from + (line * PLANES + plane) * shape.columns + lane.column;
        for (Word first = (start * WORDS + 7) / 8 * 8; first < end; first += 8) {
          Word byte = 0;
          for (Word x = first; x < min(first + 8, shape.width); ++x) {
            const Word bit = x / WORDS - start;
            const Word beyond = bit >= length;
            byte |= (own[beyond].words[x % WORDS] >> (bit - beyond * length) & 1) << x % 8;
          }
          to[plane * shape.planeBytes + line * shape.rowBytes + first / 8] = (Byte)byte;
        }
      }
    }
  }
}

// Adds to eight words: the population's low and high halves, and on each of the three axes the
// complement of the least position and the greatest.
KERNEL void survey(GLOBAL const Item* from, GLOBAL Word* to, Shape shape) {
  const Lane lane = laneOf(shape);
  Index population = 0;
  Item seen = {{0}};
  Word ends[6] = {0, 0, 0, 0, 0, 0};
  for (Word slice = lane.slice; slice < lane.end; ++slice) {
    for (Word row = lane.row; row < min(lane.row + ROWS, shape.height); ++row) {
      GLOBAL const Item* own =
          from + ((Index)slice * shape.height + row) * PLANES * shape.columns + lane.column;
      Word count = 0;
#pragma unroll
      for (int word = 0; word < WORDS; ++word) {
        Word any = 0;
        for (int plane = 0; plane < PLANES; ++plane) {
          any |= own[plane * shape.columns].words[word];
        }
        count += popcount(any);
        seen.words[word] |= any;
      }
      if (count > 0) {
        population += count;
        ends[2] = max(ends[2], ~row);
        ends[3] = max(ends[3], row);
        ends[4] = max(ends[4], ~slice);
        ends[5] = slice;
      }
    }
  }
  if (population == 0) {
    return;
  }
#pragma unroll
  for (int word = 0; word < WORDS; ++word) {
    const Word bits = seen.words[word];
    const Word top = startOf(shape, lane.column) + 31;
    if (bits != 0) {
      ends[0] = max(ends[0], ~((top - clz(bits & (0u - bits))) * WORDS + word));
      ends[1] = max(ends[1], (top - clz(bits)) * WORDS + word);
    }
  }
  const Word low = (Word)population;
  const Word carry = atomic_add(to, low) + low < low;
  atomic_add(to + 1, (Word)(population >> 32) + carry);
#pragma unroll
  for (int end = 0; end < 6; ++end) {
    atomic_max(to + 2 + end, ends[end]);
  }
}
