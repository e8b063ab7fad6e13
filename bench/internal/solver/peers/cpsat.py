"""OR-Tools CP-SAT with one worker.

It reads the model text of modeltext.go, and prints the transcript of transcript.go.
Usage: python cpsat.py QUESTION < model
"""
import operator
import sys
import time

import ortools
from ortools.sat.python import cp_model

RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
NEGATIONS = [operator.ne, operator.eq, operator.ge, operator.gt, operator.le, operator.lt]


class Declined(Exception):
    pass


class Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, limit):
        super().__init__()
        self.count, self.limit = 0, limit

    def on_solution_callback(self):
        self.count += 1
        if self.count == self.limit:
            self.StopSearch()


def pairs(numbers):
    return list(zip(numbers[::2], numbers[1::2]))


class Board:
    def __init__(self, statements):
        self.model, self.x = cp_model.CpModel(), []
        posts = {"V": self.variable, "A": self.distinct, "L": self.linear, "T": self.table,
                 "E": self.element, "F": self.function, "P": self.clues}
        for kind, numbers in statements:
            posts[kind](numbers)

    def operands(self, numbers):
        return [k if i < 0 else self.x[i] + k if k else self.x[i] for i, k in pairs(numbers)]

    def variable(self, n):
        domain = cp_model.Domain.FromFlatIntervals(n)
        self.x.append(self.model.NewIntVarFromDomain(domain, ""))

    def distinct(self, n):
        self.model.AddAllDifferent(self.operands(n))

    def linear(self, n):
        relation, constant, truth = n[:3]
        total = sum(coef * self.x[i] for coef, i in pairs(n[3:]))
        rule = self.model.Add(RELATIONS[relation](total, constant))
        if truth >= 0:
            holds = self.model.NewBoolVar("")
            self.model.Add(holds == self.x[truth])
            rule.OnlyEnforceIf(holds)
            self.model.Add(NEGATIONS[relation](total, constant)).OnlyEnforceIf(holds.Not())

    def table(self, n):
        width = n[0]
        scope, cells = pairs(n[1:1 + 2 * width]), n[1 + 2 * width:]
        rows = [[v - k for v, (_, k) in zip(cells[at:at + width], scope)] for at in range(0, len(cells), width)]
        self.model.AddAllowedAssignments([self.x[i] if i >= 0 else self.model.NewConstant(0) for i, _ in scope], rows)

    def element(self, n):
        result, index, *items = self.operands(n)
        self.model.AddElement(index, items, result)

    def function(self, n):
        m, (r, a, b) = self.model, self.operands(n[1:])
        posts = {0: lambda: m.AddMultiplicationEquality(r, [a, b]), 1: lambda: m.AddDivisionEquality(r, a, b),
                 2: lambda: m.AddModuloEquality(r, a, b), 4: lambda: m.AddMinEquality(r, [a, b]),
                 5: lambda: m.AddMaxEquality(r, [a, b]), 6: lambda: m.AddAbsEquality(r, a)}
        if n[0] not in posts:
            raise Declined("this peer has no pow")
        posts[n[0]]()

    def clues(self, n):
        for i, value in pairs(n):
            self.model.Add(self.x[i] == value)

    def ask(self, question):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        counter = None
        if question in ("count", "unique"):
            solver.parameters.enumerate_all_solutions = True
            counter = Counter(2 if question == "unique" else None)
        elif question == "smallest":
            self.model.AddDecisionStrategy(self.x, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
            solver.parameters.search_branching = cp_model.FIXED_SEARCH
            solver.parameters.keep_all_feasible_solutions_in_presolve = True
            solver.parameters.cp_model_presolve = False
            solver.parameters.symmetry_level = 0
        status = solver.Solve(self.model, counter)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE):
            raise Declined(self.model.Validate().partition("\n")[0] or "CP-SAT gave up")
        if counter:
            return f"count {counter.count}"
        if status == cp_model.INFEASIBLE:
            return "none"
        return " ".join(["solution"] + [str(solver.Value(v)) for v in self.x])


def run(question):
    statements, answers, building, searching = [], [], 0, 0
    for line in sys.stdin:
        statement = line[0], [int(n) for n in line.split()[1:]]
        if line[0] == "M":
            statements = []
        elif line[0] != "P":
            statements.append(statement)
        else:
            start = time.process_time()
            board = Board(statements + [statement])
            built = time.process_time()
            answers.append(board.ask(question))
            building += built - start
            searching += time.process_time() - built
    print("took", building, searching)
    print("\n".join(answers))


if len(sys.argv) != 2:
    print(ortools.__version__)
else:
    try:
        run(sys.argv[1])
    except (Declined, TypeError, ValueError) as why:
        print("declined", why)
