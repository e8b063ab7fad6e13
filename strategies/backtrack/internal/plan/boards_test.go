package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/hexagram-cp/hexagram/model"
)

// magic returns the model of 1..cells once each, with equal sums on the lines.
func magic(cells int, sum int64, lines [][]int) *model.Model {
	m := model.New()
	x := m.Vars("x", cells, model.Range(1, int64(cells)))
	m.Add(model.AllDifferent(x...))
	for _, line := range lines {
		var e model.Expr
		for _, cell := range line {
			e = e.Plus(x[cell])
		}
		m.Add(e.Eq(sum))
	}
	return m
}

// starCells returns the reading order of the points of a star, which alternate
// between tips and inner points, clockwise from the top.
func starCells(n int) []int {
	inner := math.Cos(2*math.Pi/float64(n)) / math.Cos(math.Pi/float64(n))
	place := func(point int) (row, column float64) {
		sin, cos := math.Sincos(math.Pi * float64(point) / float64(n))
		radius := []float64{1, inner}[point%2]
		return math.Round(-1e6 * radius * cos), radius * sin
	}
	cells := make([]int, 2*n)
	for point := range cells {
		row, column := place(point)
		for other := range cells {
			if r, c := place(other); cmp.Or(cmp.Compare(r, row), cmp.Compare(c, column)) < 0 {
				cells[point]++
			}
		}
	}
	return cells
}

func star(n int) *model.Model {
	cell := slices.Repeat(starCells(n), 2)
	var lines [][]int
	for tip := 0; tip < 2*n; tip += 2 {
		lines = append(lines, []int{cell[tip], cell[tip+1], cell[tip+3], cell[tip+4]})
	}
	return magic(2*n, int64(4*n+2), lines)
}

// distinctStar admits one of each star's rotations and reflections.
func distinctStar(n int) *model.Model {
	m, cell := star(n), starCells(n)
	x := m.Variables()
	for tip := 2; tip < 2*n; tip += 2 {
		m.Add(model.Less(x[0], x[cell[tip]]))
	}
	m.Add(model.Less(x[1], x[4]))
	return m
}

func square(n int) *model.Model {
	lines := make([][]int, 2*n+2)
	for i := range n {
		for j := range n {
			lines[i], lines[n+i] = append(lines[i], i*n+j), append(lines[n+i], j*n+i)
		}
		lines[2*n], lines[2*n+1] = append(lines[2*n], i*n+i), append(lines[2*n+1], i*n+n-1-i)
	}
	return magic(n*n, int64(n*(n*n+1)/2), lines)
}

func hexagon3() *model.Model {
	lines := make([][]int, 15)
	cell := 0
	for r := -2; r <= 2; r++ {
		for q := max(-2, -2-r); q <= min(2, 2-r); q++ {
			for _, line := range []int{2 + r, 7 + q, 12 + q + r} {
				lines[line] = append(lines[line], cell)
			}
			cell++
		}
	}
	return magic(19, 38, lines)
}
