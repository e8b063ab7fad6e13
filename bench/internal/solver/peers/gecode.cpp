// Gecode through its C++ API. It reads the model text of modeltext.go, and prints
// the transcript of transcript.go.
//
// Usage: gecode QUESTION ORDER STRENGTH COPY < model
//   ORDER     input, ff (smallest domain), afc (failures per value), or afc-split
//   STRENGTH  of all-different: val, bnd or dom; full is dom for sums too
//   COPY      the distance between copies of the state
#include <ctime>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>
using namespace Gecode;

const double measurable = 0.05; // quick work is repeated for this many seconds
std::string question, branching, strength;

// A Line is one statement, with a cursor over its numbers.
struct Line {
  char kind;
  std::vector<int> numbers;
  size_t at = 0;
  int next() { return numbers.at(at++); }
  bool more() const { return at < numbers.size(); }
};

struct Problem {
  std::vector<Line> domains, constraints, puzzles;
};

struct Board : Space {
  IntVarArray x;

  explicit Board(const Problem& p) : x(*this, p.domains.size()) {
    int i = 0;
    for (const Line& d : p.domains) {
      auto ranges = reinterpret_cast<const int(*)[2]>(d.numbers.data());
      x[i++] = IntVar(*this, IntSet(ranges, d.numbers.size() / 2));
    }
    for (Line c : p.constraints) post(c);
    if (branching == "afc-split") branch(*this, x, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_SPLIT_MIN());
    else if (branching == "afc") branch(*this, x, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_MIN());
    else branch(*this, x, branching == "ff" ? INT_VAR_SIZE_MIN() : INT_VAR_NONE(), INT_VAL_MIN());
  }
  Board(Board& b) : Space(b) { x.update(*this, b.x); }
  Space* copy() override { return new Board(*this); }

  // Branch and bound asks for a lexicographically smaller solution.
  void constrain(const Space& best) override {
    IntArgs values;
    for (const IntVar& v : static_cast<const Board&>(best).x) values << v.val();
    rel(*this, x, IRT_LE, values);
  }

  IntVar operand(Line& c) {
    const int i = c.next(), offset = c.next();
    if (i < 0) return IntVar(*this, offset, offset);
    if (offset == 0) return x[i];
    IntVar sum(*this, Int::Limits::min, Int::Limits::max);
    linear(*this, IntArgs({1, -1}), IntVarArgs({sum, x[i]}), IRT_EQ, offset, IPL_DOM);
    return sum;
  }

  IntVarArgs operands(Line& c, int n) {
    IntVarArgs all;
    while (n--) all << operand(c);
    return all;
  }

  void post(Line& c) {
    switch (c.kind) {
    case 'A': return postDistinct(c);
    case 'L': return postLinear(c);
    case 'T': return postTable(c);
    case 'F': return postFunction(c);
    case 'E': {
      const IntVar result = operand(c), index = operand(c);
      return element(*this, operands(c, c.numbers.size() / 2 - 2), index, result);
    }
    }
    throw std::runtime_error("unknown constraint");
  }

  void postDistinct(Line& c) {
    IntVarArgs vars;
    IntArgs offsets;
    bool shifted = false;
    while (c.more()) {
      const int i = c.next(), offset = c.next();
      vars << (i < 0 ? IntVar(*this, 0, 0) : x[i]);
      offsets << offset;
      shifted |= offset != 0;
    }
    const IntPropLevel level = strength == "val" ? IPL_VAL : strength == "bnd" ? IPL_BND : IPL_DOM;
    if (shifted) distinct(*this, offsets, vars, level);
    else distinct(*this, vars, level);
  }

  void postLinear(Line& c) {
    static const IntRelType relations[] = {IRT_EQ, IRT_NQ, IRT_LE, IRT_LQ, IRT_GR, IRT_GQ};
    const IntRelType relation = relations[c.next()];
    const int constant = c.next(), truth = c.next();
    IntArgs coefs;
    IntVarArgs vars;
    while (c.more()) {
      coefs << c.next();
      vars << x[c.next()];
    }
    if (truth < 0) return linear(*this, coefs, vars, relation, constant, strength == "full" ? IPL_DOM : IPL_BND);
    BoolVar holds(*this, 0, 1);
    channel(*this, holds, x[truth]);
    linear(*this, coefs, vars, relation, constant, Reify(holds));
  }

  void postTable(Line& c) {
    IntVarArgs vars = operands(c, c.next());
    TupleSet rows(vars.size());
    while (c.more()) {
      IntArgs row(vars.size());
      for (int& v : row) v = c.next();
      rows.add(row);
    }
    rows.finalize();
    unshare(*this, vars);
    extensional(*this, vars, rows);
  }

  void postFunction(Line& c) {
    const int function = c.next();
    const IntVar r = operand(c), a = operand(c), b = operand(c);
    switch (function) {
    case 0: return mult(*this, a, b, r, strength == "full" ? IPL_DOM : IPL_BND);
    case 1: return div(*this, a, b, r);
    case 2: return mod(*this, a, b, r);
    case 4: return min(*this, a, b, r);
    case 5: return max(*this, a, b, r);
    case 6: return abs(*this, a, r);
    }
    throw std::runtime_error("this peer has no pow");
  }
};

std::vector<Problem> read() {
  std::vector<Problem> problems;
  for (std::string text; std::getline(std::cin, text);) {
    Line line{text.at(0)};
    char *at = text.data() + 1, *end;
    for (long long n; n = std::strtoll(at, &end, 10), end != at; at = end) {
      if (n < Int::Limits::min || n > Int::Limits::max) throw std::runtime_error("a number is beyond 32 bits");
      line.numbers.push_back(n);
    }
    if (line.kind == 'M') problems.emplace_back();
    else if (line.kind == 'V') problems.back().domains.push_back(line);
    else if (line.kind == 'P') problems.back().puzzles.push_back(line);
    else problems.back().constraints.push_back(line);
  }
  return problems;
}

struct Answer {
  long count = 0;
  std::vector<int> values;
};

// explore takes solutions up to the limit, or all if it is 0, and keeps the last.
template <class Engine> Answer explore(Board* board, const Search::Options& options, long limit, bool keep) {
  Answer a;
  Engine engine(board, options);
  while (const std::unique_ptr<Board> s{engine.next()}) {
    if (keep) {
      a.values.resize(s->x.size());
      for (int i = 0; i < s->x.size(); i++) a.values[i] = s->x[i].val();
    }
    if (++a.count == limit) break;
  }
  return a;
}

double now() { return double(std::clock()) / CLOCKS_PER_SEC; }

void run(int copyDistance) {
  const std::vector<Problem> problems = read();
  const bool counting = question == "count" || question == "unique";
  const bool improving = question == "smallest" && branching != "input";
  const long limit = question == "count" ? 0 : question == "unique" ? 2 : 1;
  Search::Options options;
  options.c_d = copyDistance, options.clone = false;
  std::vector<Answer> answers;
  double compile = 0, search = 0, rounds = 0;
  for (; compile + search < measurable; rounds++) {
    answers.clear();
    const double start = now();
    std::vector<std::unique_ptr<Board>> roots;
    for (const Problem& p : problems) roots.emplace_back(new Board(p))->status();
    const double compiled = now();
    for (size_t i = 0; i < problems.size(); i++)
      for (const Line& clues : problems[i].puzzles) {
        if (roots[i]->failed()) {
          answers.emplace_back();
          continue;
        }
        auto* b = static_cast<Board*>(roots[i]->clone());
        for (size_t j = 0; j < clues.numbers.size(); j += 2) rel(*b, b->x[clues.numbers[j]], IRT_EQ, clues.numbers[j + 1]);
        answers.push_back(improving ? explore<BAB<Board>>(b, options, 0, true) : explore<DFS<Board>>(b, options, limit, !counting));
      }
    compile += compiled - start, search += now() - compiled;
  }
  std::cout << "took " << compile / rounds << " " << search / rounds << "\n";
  for (const Answer& a : answers) {
    if (counting) std::cout << "count " << a.count;
    else std::cout << (a.count ? "solution" : "none");
    for (int v : a.values) std::cout << " " << v;
    std::cout << "\n";
  }
}

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  if (argc != 5) {
    std::cout << GECODE_VERSION << "\n";
    return 0;
  }
  question = argv[1], branching = argv[2], strength = argv[3];
  try {
    run(std::stoi(argv[4]));
  } catch (const std::exception& e) {
    std::cout << "declined " << e.what() << "\n";
  }
}
