package workload

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// open returns the workload of a board, or of a file with the given text.
func open(t *testing.T, input, answers string, q Question) (*Workload, error) {
	t.Helper()
	if !strings.Contains(input, "\n") {
		return Open(input, q)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"p.txt": input, "p.answers": answers} {
		if text == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Open(filepath.Join(dir, "p.txt"), q)
}

func TestCheck(t *testing.T) {
	const money = "SEND + MORE = MONEY\n" // whose carries are helper variables
	for _, tt := range []struct {
		name, input, answers string
		question             Question
		right, wrong         string // checked in this order
		complaint            string
	}{
		{"published count", "star:6", "", Count, "count 960", "count 959", "OEIS A200720"},
		{"agreement", "sudoku:4", "", Count, "count 288", "count 289", "but first has"},
		{"not a count", "star:6", "", Count, "count 960", "none", "does not answer"},
		{"broken rule", "queens:4", "", Any, "solution 3 1 4 2", "solution 1 2 3 4", "diagonal"},
		{"too few values", "queens:4", "", Any, "solution 2 4 1 3", "solution 2 4", "puzzle 1"},
		{"missed solution", "queens:4", "", Any, "solution 2 4 1 3", "none", "but first has"},
		{"not smallest", "queens:4", "", Smallest, "solution 2 4 1 3", "solution 3 1 4 2", "but first has"},
		{"cells alone", money, "", Any, "solution 9 5 6 7 1 0 8 2", "solution 9 5 6 7 1 0 8 3", "not a solution"},
		{"answers file", money, "1\t9 5 6 7 1 0 8 2\n", Smallest, "solution 9 5 6 7 1 0 8 2", "none", "p.answers"},
		{"capped count", "A + B = C\n", "32\t1 2 3\n", Unique, "count 2", "count 1", "p.answers"},
		{"generated", "latin:2", "", Generate, "solution 1 0 0 0", "solution 0 0 0 0", "exactly one"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, err := open(t, tt.input, tt.answers, tt.question)
			if err != nil {
				t.Fatal(err)
			}
			check := func(solver, line string) error {
				a, err := ParseAnswer(line)
				if err != nil || a.String() != line {
					t.Fatalf("ParseAnswer(%q) = %v, %v", line, a, err)
				}
				return w.Check(t.Context(), solver, []Answer{a})
			}
			if err := check("first", tt.right); err != nil {
				t.Errorf("the right answer gave %v", err)
			}
			if err := check("second", tt.wrong); err == nil || !strings.Contains(err.Error(), tt.complaint) {
				t.Errorf("the wrong answer gave %v, want %q", err, tt.complaint)
			}
			if w.Check(t.Context(), "third", nil) == nil {
				t.Error("no answers passed")
			}
		})
	}
}

func TestDamagedAnswersAreRefused(t *testing.T) {
	for answers, want := range map[string]string{"1\tnone\n1\tnone\n": "2 lines for 1 puzzles", "many\t1 2 3\n": "p.answers:1"} {
		if _, err := open(t, "A + B = C\n", answers, Count); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", answers, err, want)
		}
	}
}

func TestStarsAreWhatTheirFileSays(t *testing.T) {
	w, err := Stars(t.Context(), 100)
	if err != nil {
		t.Fatal(err)
	}
	read, err := ofText(w.Text, Smallest)
	if err != nil || len(read.Puzzles) != 100 {
		t.Fatalf("the file reads back as %v, %v", read, err)
	}
	solvable := 0
	for i, p := range read.Puzzles {
		if n := len(p.Clues); n < 1 || n > mostClues || n != len(w.Puzzles[i].Clues) {
			t.Errorf("puzzle %d has %d clues in the file, and %v in memory", i, n, w.Puzzles[i].Clues)
		}
		if w.expected[i].Found {
			solvable++
		}
	}
	if solvable < 60 || solvable == 100 {
		t.Errorf("%d of 100 are solvable, want most but not all", solvable)
	}
	if again, err := Stars(t.Context(), 100); err != nil || !slices.Equal(again.Text, w.Text) {
		t.Errorf("a second file differs: %v", err)
	}
}
