package cli

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/hexagram-cp/hexagram/internal/testenv"
)

// allStars finds the magic stars by trying permutations, checking each line as its
// last cell is filled.
func allStars(star ...int64) [][]int64 {
	for _, l := range [][4]int{{1, 2, 3, 4}, {7, 8, 9, 10}, {0, 2, 5, 7}, {0, 3, 6, 10}, {1, 5, 8, 11}, {4, 6, 9, 11}} {
		if l[3] == len(star)-1 && star[l[0]]+star[l[1]]+star[l[2]]+star[l[3]] != 26 {
			return nil
		}
	}
	if len(star) == 12 {
		return [][]int64{slices.Clone(star)}
	}
	var all [][]int64
	for v := int64(1); v <= 12; v++ {
		if !slices.Contains(star, v) {
			all = append(all, allStars(append(star, v)...)...)
		}
	}
	return all
}

// withoutEachClue returns a copy of the puzzle for each clue, with that one blank.
func withoutEachClue(givens []int64) [][]int64 {
	var fewer [][]int64
	for i, v := range givens {
		if v != 0 {
			fewer = append(fewer, slices.Replace(slices.Clone(givens), i, i+1, 0))
		}
	}
	return fewer
}

func TestStarsAgainstBruteForce(t *testing.T) {
	stars := allStars()
	completions := func(givens []int64) (n int) {
		for _, star := range stars {
			if slices.EqualFunc(givens, star, func(given, v int64) bool { return given == 0 || given == v }) {
				n++
			}
		}
		return n
	}
	made := records(t, "", "generate", "star:6", "--number=300", "--seed=1")
	puzzles, solutions := map[string]bool{}, map[string]bool{}
	for _, r := range made {
		puzzles[fmt.Sprint(r.Puzzle)], solutions[fmt.Sprint(r.Solution)] = true, true
		if completions(r.Puzzle) != 1 || slices.ContainsFunc(withoutEachClue(r.Puzzle), func(p []int64) bool { return completions(p) == 1 }) {
			t.Errorf("%v is not unique and minimal", r.Puzzle)
		}
	}
	if len(stars) != 960 || len(puzzles) != 300 || len(solutions) < 200 {
		t.Errorf("%d different puzzles, with %d of the %d solutions", len(puzzles), len(solutions), len(stars))
	}

	// Easier puzzles have clues to spare, and check must name just those.
	for _, r := range records(t, "", "generate", "star:6", "--number=50", "--seed=2", "--clues=5") {
		fewer, spare := withoutEachClue(r.Puzzle), 0
		for _, p := range fewer {
			if completions(p) == 1 {
				spare++
			}
		}
		checked := records(t, "star:6\n"+strings.Trim(fmt.Sprint(r.Puzzle), "[]"), "check")[0]
		if len(fewer) < 5 || completions(r.Puzzle) != 1 || checked.Verdict != "unique" || len(checked.Spare) != spare {
			t.Errorf("%v has %d clues to spare, and check says %+v", r.Puzzle, spare, checked)
		}
	}
}

func TestSudokuAgainstQQWing(t *testing.T) {
	qqwing := testenv.Program(t, "qqwing")
	for _, r := range records(t, "", "generate", "sudoku:9", "--number=5", "--seed=1") {
		var lines strings.Builder
		fewer := withoutEachClue(r.Puzzle)
		for _, p := range append([][]int64{r.Puzzle}, fewer...) {
			fmt.Fprintln(&lines, strings.NewReplacer(" ", "", "[", "", "]", "", "0", ".").Replace(fmt.Sprint(p)))
		}
		cmd := exec.Command(qqwing, "--solve", "--count-solutions", "--nosolution")
		cmd.Stdin = strings.NewReader(lines.String())
		out, err := cmd.Output()
		first, rest, _ := strings.Cut(string(out), "\n")
		if err != nil || !strings.Contains(first, "is unique") || strings.Count(rest, "solutions to the puzzle") != len(fewer) {
			t.Errorf("qqwing says of %v, and of it without each clue: %v\n%s", r.Puzzle, err, out)
		}
	}
}
