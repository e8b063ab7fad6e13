package packed

import (
	"os"
	"strings"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
)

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
