package packed

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
)

func queens(n int) *model.Model {
	m := model.New()
	q := m.Vars("q", n, model.Range(1, int64(n)))
	for slope := int64(-1); slope <= 1; slope++ {
		var line []model.Operand
		for i, x := range q {
			line = append(line, x.Plus(slope*int64(i)))
		}
		m.Add(model.AllDifferent(line...))
	}
	return m
}

// addRegions makes the cells of each region of a square differ.
func addRegions(m *model.Model, n int, region func(row, column int) int) {
	regions := make([][]model.Operand, n)
	for i, x := range m.Variables() {
		r := region(i/n, i%n)
		regions[r] = append(regions[r], x)
	}
	for _, cells := range regions {
		m.Add(model.AllDifferent(cells...))
	}
}

func latin(n int) *model.Model {
	m := model.New()
	m.Vars("cell", n*n, model.Range(1, int64(n)))
	addRegions(m, n, func(row, _ int) int { return row })
	addRegions(m, n, func(_, column int) int { return column })
	return m
}

func sudoku(n int) *model.Model {
	m, box := latin(n), int(math.Sqrt(float64(n)))
	addRegions(m, n, func(row, column int) int { return row/box*box + column/box })
	return m
}

func lines(tb testing.TB, path string) []string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// digitClues reads a grid with a character for each cell.
func digitClues(m *model.Model, line string) []model.Clue {
	var clues []model.Clue
	for i, x := range m.Variables() {
		if c := line[i]; '1' <= c && c <= '9' {
			clues = append(clues, x.Is(int64(c-'0')))
		}
	}
	return clues
}

// soloClues reads a game ID of Solo, in which a letter is a run of blank cells.
func soloClues(m *model.Model, line string) []model.Clue {
	var clues []model.Clue
	_, grid, _ := strings.Cut(line, ":")
	cell, value := 0, int64(0)
	for _, c := range grid + "_" {
		if '0' <= c && c <= '9' {
			value = 10*value + int64(c-'0')
			continue
		}
		if value > 0 {
			clues = append(clues, m.Variables()[cell].Is(value))
			cell, value = cell+1, 0
		}
		if 'a' <= c && c <= 'z' {
			cell += int(c-'a') + 1
		}
	}
	return clues
}
