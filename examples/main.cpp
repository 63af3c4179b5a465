// Opens the library that its argument names, or one in memory. Then it searches, looks up and
// solves.

#include <twistbook/twistbook.h>

#include <iostream>

int main(int argc, char** argv) {
  try {
    twistbook::Book book(argc > 1 ? argv[1] : "");
    std::cout << book.search({10, "f2l"}).back().strings
              << " strings of 10 moves keep the first two layers\n";

    const twistbook::Book::Result best = book.lookup({"(UF UR UB)"}).front();
    std::cout << best.moves << (best.proven_shortest ? " is shortest\n" : "\n");

    const twistbook::Book::Solve solve = book.solve("R U2 F' L D B2 U R'");
    for (const twistbook::Book::Stage& stage : solve.stages)
      std::cout << stage.name << ": " << stage.moves << "\n";
    std::cout << solve.solution << "\n";
    return 0;
  } catch (const twistbook::Failure& failure) {
    std::cerr << failure.what() << "\n";
    return 1;
  }
}
