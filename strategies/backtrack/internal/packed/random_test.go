package packed

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/verify"
)

// randomDomain keeps most of the values of d, and at least one.
func randomDomain(rng *rand.Rand, d model.Domain) model.Domain {
	values := slices.Collect(d.All())
	kept := []int64{values[rng.IntN(len(values))]}
	for _, v := range values {
		if rng.IntN(4) > 0 {
			kept = append(kept, v)
		}
	}
	return model.Values(kept...)
}

// randomModel has few values, so that permutations and Hall sets are common.
// Sometimes one variable has many, which widens the lanes.
func randomModel(rng *rand.Rand) *model.Model {
	m := model.New()
	span, lo := 2+rng.IntN(3), []int64{1, -2, model.MaxValue - 70, 5 - model.MaxValue}[rng.IntN(4)]
	for i := range rng.IntN(9) {
		d := model.Range(lo, lo+int64(span)-1)
		switch {
		case i == 1 && rng.IntN(4) == 0:
			d = model.Range(lo, lo+[]int64{15, 16, 31, 32, 63}[rng.IntN(5)])
		case rng.IntN(4) == 0:
			d = randomDomain(rng, d)
		}
		m.Var(fmt.Sprint("x", i), d)
	}
	vars := m.Variables()
	for range rng.IntN(7) {
		var operands []model.Operand
		odd := rng.IntN(3) == 0
		for _, i := range rng.Perm(len(vars))[:min(len(vars), span-rng.IntN(2))] {
			x := vars[i]
			if odd {
				x = []model.Operand{x, x, model.Const(lo + 1), vars[0]}[rng.IntN(4)].Plus(rng.Int64N(5) - 2)
			}
			operands = append(operands, x)
		}
		m.Add(model.AllDifferent(operands...))
	}
	return m
}

func randomClues(rng *rand.Rand, m *model.Model) []model.Clue {
	var clues []model.Clue
	for _, i := range rng.Perm(len(m.Variables())) {
		x := m.Variables()[i]
		switch d := randomDomain(rng, x.Domain()); rng.IntN(8) {
		case 0:
			clues = append(clues, x.Is(d.Max()))
		case 1, 2:
			clues = append(clues, x.In(d))
		}
	}
	return clues
}

// bruteForce returns the solutions in increasing order. It tries each constraint
// as soon as its last variable has a value.
func bruteForce(m *model.Model, clues []model.Clue) []model.Solution {
	vars := m.Variables()
	due := make([][]model.Constraint, len(vars)+1)
	for _, c := range m.Constraints() {
		last := -1
		for _, x := range c.(model.AllDifferentConstraint).Operands {
			last = max(last, x.Index())
		}
		due[last+1] = append(due[last+1], c)
	}
	domains := make([]model.Domain, len(vars))
	for i, x := range vars {
		domains[i] = x.Domain()
	}
	for _, c := range clues {
		domains[c.Var.Index()] = c.Domain
	}
	var all []model.Solution
	s := make(model.Solution, len(vars))
	var extend func(n int)
	extend = func(n int) {
		if slices.ContainsFunc(due[n], func(c model.Constraint) bool { return !verify.Holds(c, s) }) {
			return
		}
		if n == len(vars) {
			all = append(all, slices.Clone(s))
			return
		}
		for s[n] = range domains[n].All() {
			extend(n + 1)
		}
	}
	extend(0)
	return all
}

// checkAnswers puts every kind of request to s, whose solutions are want.
func checkAnswers(t *testing.T, s *Solver, clues []model.Clue, want []model.Solution) {
	t.Helper()
	r := strategies.Request{Clues: clues}
	var got []model.Solution
	err := s.Enumerate(t.Context(), r, func(s model.Solution) bool {
		got = append(got, slices.Clone(s))
		return true
	})
	slices.SortFunc(got, slices.Compare)
	if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("Enumerate gave %d solutions, %v; want %d, nil, and the same ones", len(got), err, len(want))
	}
	smallest, found, err := s.Smallest(t.Context(), r)
	if err != nil || found != (len(want) > 0) || found && !slices.Equal(smallest, want[0]) {
		t.Fatalf("Smallest = %v, %v, %v; want %v", smallest, found, err, want[:min(1, len(want))])
	}
	total := uint64(len(want))
	for _, r.Limit = range []uint64{0, 2, total/2 + 1, total + 1} {
		least := total
		if r.Limit != 0 {
			least = min(total, r.Limit)
		}
		if n, err := s.Count(t.Context(), r); err != nil || n.Uint64() < least || n.Uint64() > total {
			t.Fatalf("Count with limit %d = %v, %v; want %d to %d", r.Limit, n, err, least, total)
		}
	}
}

func compile(tb testing.TB, m *model.Model) *Solver {
	tb.Helper()
	s, err := Compile(tb.Context(), m)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestRandomModels(t *testing.T) {
	for seed := range uint64(600) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			m := randomModel(rng)
			s := compile(t, m)
			for range 3 {
				clues := randomClues(rng, m)
				checkAnswers(t, s, clues, bruteForce(m, clues))
			}
		})
	}
}
