package workload

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/dlx"
)

const (
	blankStar = "....x....\n.x.x.x.x.\n..x...x..\n.x.x.x.x.\n....x....\n"
	starCells = 12
	mostClues = 5
)

// Stars returns a file of n hexagrams in the contest's form, the same every time.
// Each has 1 to 5 clues. Three in four take them from a solution, and the rest at
// random, so that some have none.
func Stars(ctx context.Context, n int) (*Workload, error) {
	blank, err := ofText([]byte(blankStar), Smallest)
	if err != nil {
		return nil, err
	}
	p := blank.Puzzles[0]
	solutions, err := allStars(ctx, p.Shape.Model)
	if err != nil {
		return nil, err
	}
	w := newWorkload(slices.Repeat(blank.Puzzles, n), Smallest)
	w.Plain, w.Evidence = true, "the list of all 960 solutions"
	random := rand.New(rand.NewPCG(6, 26))
	for i := range w.Puzzles {
		cells := starClues(random, solutions)
		w.Text = append(p.Layout.Append(w.Text, cells), '\n')
		w.Puzzles[i].Clues = p.Shape.Clues(cells)
		w.expected[i] = expectation{firstFit(solutions, w.Puzzles[i].Clues), w.Evidence}
	}
	return w, nil
}

// allStars lists the solutions in order. It need not trust the strategy: each has
// passed the evaluator, and they are as many as the published count.
func allStars(ctx context.Context, m *model.Model) ([]model.Solution, error) {
	session, err := strategies.Compile(ctx, dlx.New(), m)
	if err != nil {
		return nil, err
	}
	var all []model.Solution
	if _, err := session.Each(ctx, strategies.Query{}, func(s model.Solution) bool {
		all = append(all, slices.Clone(s))
		return true
	}); err != nil {
		return nil, err
	}
	slices.SortFunc(all, slices.Compare)
	all = slices.CompactFunc(all, slices.Equal)
	if want, _, _ := published("star:6", Count); len(all) != want {
		return nil, errors.New("dlx did not find every solution of star:6")
	}
	return all, nil
}

func starClues(random *rand.Rand, solutions []model.Solution) []int64 {
	values := slices.Clone(solutions[random.IntN(len(solutions))])
	if random.IntN(4) == 0 {
		random.Shuffle(starCells, func(i, j int) { values[i], values[j] = values[j], values[i] })
	}
	for _, i := range random.Perm(starCells)[1+random.IntN(mostClues):] {
		values[i] = 0
	}
	return values
}

func firstFit(solutions []model.Solution, clues []model.Clue) Answer {
next:
	for _, s := range solutions {
		for i := range clues {
			if s[clues[i].Var.Index()] != clues[i].Domain.Min() {
				continue next
			}
		}
		return Answer{Found: true, Values: s}
	}
	return Answer{}
}

// ParseStars reads answers in the contest's form.
func ParseStars(text string) []Answer {
	var answers []Answer
	for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		a := Answer{Found: block != "no solution"}
		for _, letter := range block {
			if 'A' <= letter && letter <= 'Z' {
				a.Values = append(a.Values, int64(letter-'A'+1))
			}
		}
		answers = append(answers, a)
	}
	return answers
}
