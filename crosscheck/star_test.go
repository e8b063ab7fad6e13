package crosscheck_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hexagram-cp/hexagram/crosscheck"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/dlx"
	"github.com/hexagram-cp/hexagram/strategies/sat"
)

func allThree() []strategies.Strategy {
	return []strategies.Strategy{backtrack.New(), sat.New(), dlx.New()}
}

// starLines lists the lines of the hexagram, whose cells are in reading order.
var starLines = [][4]int{{1, 2, 3, 4}, {0, 2, 5, 7}, {7, 8, 9, 10}, {0, 3, 6, 10}, {1, 5, 8, 11}, {4, 6, 9, 11}}

func star() *model.Model {
	m := model.New()
	cell := m.Vars("cell", 12, model.Range(1, 12))
	m.Add(model.AllDifferent(cell...))
	for _, l := range starLines {
		m.Add(model.Sum(cell[l[0]], cell[l[1]], cell[l[2]], cell[l[3]]).Eq(26))
	}
	return m
}

// magicStars returns every solution in increasing order, using no code under test.
func magicStars() []model.Solution {
	var all []model.Solution
	var cell [12]int64
	var fill func(i int, used uint)
	fill = func(i int, used uint) {
		for _, l := range starLines {
			if l[3] == i-1 && cell[l[0]]+cell[l[1]]+cell[l[2]]+cell[l[3]] != 26 {
				return
			}
		}
		if i == len(cell) {
			all = append(all, slices.Clone(cell[:]))
			return
		}
		for cell[i] = 1; cell[i] <= 12; cell[i]++ {
			if used>>cell[i]&1 == 0 {
				fill(i+1, used|1<<cell[i])
			}
		}
	}
	fill(0, 0)
	return all
}

func TestEachStrategyFindsThe960Stars(t *testing.T) {
	want := magicStars()
	if len(want) != 960 {
		t.Fatalf("brute force found %d stars; the published number is 960", len(want))
	}
	for _, strategy := range allThree() {
		session, err := strategies.Compile(t.Context(), strategy, star())
		if err != nil {
			t.Fatal(err)
		}
		var got []model.Solution
		_, err = session.Each(t.Context(), strategies.Query{}, func(s model.Solution) bool {
			got = append(got, slices.Clone(s))
			return true
		})
		slices.SortFunc(got, slices.Compare)
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s found %d solutions, %v; want exactly those of brute force", strategy.Name(), len(got), err)
		}
	}
}

// seededBoards returns boards of 2 to 7 clues. Those taken from a solution can be
// completed; most of the others cannot, and some clash.
func seededBoards(n int, cell []model.Operand, solutions []model.Solution) [][]model.Clue {
	rng := rand.New(rand.NewPCG(26, 960))
	boards := make([][]model.Clue, n)
	for i := range boards {
		source := solutions[rng.IntN(len(solutions))]
		for _, at := range rng.Perm(12)[:2+rng.IntN(6)] {
			value := source[at]
			if i%2 == 1 {
				value = 1 + rng.Int64N(12)
			}
			boards[i] = append(boards[i], cell[at].Is(value))
		}
	}
	return boards
}

func TestSmallestCompletionOfStars(t *testing.T) {
	m, solutions := star(), magicStars()
	boards := append(seededBoards(3000, m.Variables(), solutions), nil)
	for _, x := range m.Variables() {
		for v := range x.Domain().All() {
			boards = append(boards, []model.Clue{x.Is(v)})
		}
	}
	checker, err := crosscheck.New(m, crosscheck.Options{Quorum: 3}, allThree()...)
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[crosscheck.Status]int{}
	for _, clues := range boards {
		verdict, want := crosscheck.NoSolution, model.Solution(nil)
		for _, s := range solutions {
			if !slices.ContainsFunc(clues, func(c model.Clue) bool { return s.Value(c.Var) != c.Domain.Min() }) {
				verdict, want = crosscheck.Solved, s
				break
			}
		}
		report, err := checker.First(t.Context(), strategies.Query{Clues: clues})
		if err != nil || report.Verdict != verdict || !slices.Equal(report.Solution, want) {
			t.Fatalf("with %v: %v, %v; want %s %v", clues, report, err, verdict, want)
		}
		verdicts[verdict]++
	}
	if verdicts[crosscheck.Solved] < 1000 || verdicts[crosscheck.NoSolution] < 1000 {
		t.Errorf("the boards are lopsided: %v", verdicts)
	}
}

// BenchmarkStarBatch shows what a checker adds to the cost of a session.
func BenchmarkStarBatch(b *testing.B) {
	m := star()
	boards := seededBoards(64, m.Variables(), magicStars())
	session, err := strategies.Compile(b.Context(), backtrack.New(), m)
	if err != nil {
		b.Fatal(err)
	}
	checker, err := crosscheck.New(m, crosscheck.Options{Timeout: time.Minute}, backtrack.New())
	if err != nil {
		b.Fatal(err)
	}
	run := func(name string, ask func(*testing.B, strategies.Query) error) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if err := ask(b, strategies.Query{Clues: boards[i%len(boards)]}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("session", func(b *testing.B, q strategies.Query) error {
		_, err := session.Smallest(b.Context(), q)
		return err
	})
	run("checker", func(b *testing.B, q strategies.Query) error {
		_, err := checker.First(b.Context(), q)
		return err
	})
}
