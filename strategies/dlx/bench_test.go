package dlx_test

import (
	"testing"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func queens(n int) *model.Model {
	m := model.New()
	q := m.Vars("q", n, model.Range(1, int64(n)))
	var rising, falling []model.Operand
	for i, x := range q {
		rising, falling = append(rising, x.Plus(int64(i))), append(falling, x.Plus(int64(-i)))
	}
	m.Add(model.AllDifferent(q...), model.AllDifferent(rising...), model.AllDifferent(falling...))
	return m
}

func star(n int) *model.Model {
	m := model.New()
	cell := m.Vars("cell", 2*n, model.Range(1, int64(2*n)))
	tip, inner := cell[:n], cell[n:]
	m.Add(model.AllDifferent(cell...))
	for i := range n {
		m.Add(model.Sum(tip[i], inner[i], inner[(i+1)%n], tip[(i+2)%n]).Eq(int64(4*n + 2)))
	}
	return m
}

func square(n int) *model.Model {
	m := model.New()
	cell := m.Vars("cell", n*n, model.Range(1, int64(n*n)))
	m.Add(model.AllDifferent(cell...))
	line := func(start, stride int) {
		var sum model.Expr
		for i := range n {
			sum = sum.Plus(cell[start+i*stride])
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

// A board is a model with its published number of solutions.
type board struct {
	name string
	m    *model.Model
	want int64
}

func BenchmarkCount(b *testing.B) {
	for _, w := range []board{{"queens:12", queens(12), 14200}, {"star:7", star(7), 1008}, {"square:4", square(4), 7040}} {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				r, err := compile(b, w.m).Count(b.Context(), strategies.Query{})
				if err != nil || r.Count.Int64() != w.want {
					b.Fatalf("Count = %v, %v; want %d", r.Count, err, w.want)
				}
				b.ReportMetric(float64(r.Stats.Work), "updates/op")
			}
		})
	}
}

func BenchmarkSmallest(b *testing.B) {
	for _, w := range []struct {
		name string
		m    *model.Model
	}{
		{"star:9", star(9)},
		{"square:5", square(5)},
		{"queens:25", queens(25)},
	} {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				r, err := compile(b, w.m).Smallest(b.Context(), strategies.Query{})
				if err != nil || !r.Found {
					b.Fatalf("Smallest = %v, %v; want a solution", r.Solution, err)
				}
				b.ReportMetric(float64(r.Stats.Work), "updates/op")
			}
		})
	}
}

func BenchmarkSmallModel(b *testing.B) {
	var models []*model.Model
	for seed := range 256 {
		models = append(models, randomModel(uint64(seed), seed%len(formulations)).m)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := compile(b, models[i%len(models)]).Smallest(b.Context(), strategies.Query{}); err != nil {
			b.Fatal(err)
		}
	}
}
