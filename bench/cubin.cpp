// Prints the machine code that an H100 would be given for a rule and a size.

#include <iostream>

#include "engine/gpu/device.h"
#include "engine/gpu/source.h"

int main(int argc, char** argv) {
  using namespace petri;
  if (argc != 3) {
    std::cerr << "usage: petri_cubin RULE SIZE\n";
    return 2;
  }
  const Grid grid = Grid::parseSize(argv[2]);
  const Rule rule = Rule::parse(argv[1], grid.dimensions());
  const gpu::Layout layout(rule, grid);
  // First, the cells that a turn of a thread's loop advances, margins not counted.
  std::cout << layout.turn * layout.depth * layout.rows * layout.words * (32 - 2 * layout.margin)
            << '\n'
            << gpu::compileForCuda(gpu::sourceFor(rule, layout), 90).value_or("");
}
