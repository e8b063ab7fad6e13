package sat_test

import (
	"math/rand/v2"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func star() *model.Model {
	m := model.New()
	cell := m.Vars("cell", 12, model.Range(1, 12))
	m.Add(model.AllDifferent(cell...))
	for _, l := range [][4]int{{1, 2, 3, 4}, {7, 8, 9, 10}, {0, 2, 5, 7}, {0, 3, 6, 10}, {1, 5, 8, 11}, {4, 6, 9, 11}} {
		m.Add(model.Sum(cell[l[0]], cell[l[1]], cell[l[2]], cell[l[3]]).Eq(26))
	}
	return m
}

func magicSquare(n int) *model.Model {
	m := model.New()
	cell := m.Vars("cell", n*n, model.Range(1, int64(n*n)))
	m.Add(model.AllDifferent(cell...))
	line := func(start, step int) {
		var sum model.Expr
		for i := range n {
			sum = sum.Plus(cell[start+i*step])
		}
		m.Add(sum.Eq(int64(n * (n*n + 1) / 2)))
	}
	for i := range n {
		line(i*n, 1)
		line(i, n)
	}
	line(0, n+1)
	line(n-1, n-1)
	return m
}

func queens(n int) *model.Model {
	m := model.New()
	column := m.Vars("column", n, model.Range(1, int64(n)))
	for slope := int64(-1); slope <= 1; slope++ {
		lines := make([]model.Operand, n)
		for row, x := range column {
			lines[row] = x.Plus(slope * int64(row))
		}
		m.Add(model.AllDifferent(lines...))
	}
	return m
}

// starClues returns one to five clues, which may well have no completion.
func starClues(r *rand.Rand, m *model.Model) (clues []model.Clue) {
	values := r.Perm(12)
	for i, cell := range r.Perm(12)[:1+r.IntN(5)] {
		clues = append(clues, m.Variables()[cell].Is(int64(1+values[i])))
	}
	return clues
}

func BenchmarkCompileStar(b *testing.B) {
	m := star()
	for b.Loop() {
		compile(b, m)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, tt := range []struct {
		name string
		m    *model.Model
		want int64
	}{
		{"star6", star(), 960},
		{"queens10", queens(10), 724},
		{"square4", magicSquare(4), 7040},
	} {
		b.Run(tt.name, func(b *testing.B) {
			for b.Loop() {
				if r, err := compile(b, tt.m).Count(b.Context(), strategies.Query{}); err != nil || r.Count.Int64() != tt.want {
					b.Fatalf("Count = %v, %v; want %d", r.Count, err, tt.want)
				}
			}
		})
	}
}

func BenchmarkSmallestCluedStar(b *testing.B) {
	m, r := star(), rand.New(rand.NewPCG(1, 0))
	s := compile(b, m)
	for b.Loop() {
		if _, err := s.Smallest(b.Context(), strategies.Query{Clues: starClues(r, m)}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSmallestSquare5(b *testing.B) {
	m := magicSquare(5)
	for b.Loop() {
		if r, err := compile(b, m).Smallest(b.Context(), strategies.Query{}); err != nil || !r.Found {
			b.Fatalf("Smallest = %v, %v", r.Solution, err)
		}
	}
}

func BenchmarkSmallestOfRandomModel(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		if _, err := compile(b, randomModel(seed).m).Smallest(b.Context(), strategies.Query{}); err != nil {
			b.Fatal(err)
		}
	}
}
