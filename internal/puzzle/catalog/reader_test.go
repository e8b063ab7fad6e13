package catalog_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/internal/puzzle/catalog"
)

const (
	star   = "....x....\n.A.I.D.x.\n..x...x..\n.x.x.x.x.\n....x....\n"
	line   = ".....19.79......31......58.42.9.6..85.......43..2.7.95.84......25......91.76.....\n"
	kakuro = "\\ 3\\ 4\\\n\\3 _ _\n\\4 _ 3\n"
)

// nine is line as nine rows.
var nine = regroup(line, 9, "\n") + "\n"

// regroup puts a separator between each n characters of a line.
func regroup(line string, n int, separator string) string {
	var groups []string
	for group := range slices.Chunk([]byte(strings.TrimSpace(line)), n) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, separator)
}

// eachLine applies edit to every line of a text.
func eachLine(text string, edit func(string) string) string {
	var out strings.Builder
	for l := range strings.Lines(text) {
		out.WriteString(edit(strings.TrimSuffix(l, "\n")) + "\n")
	}
	return out.String()
}

// separated puts a separator between the characters of every line.
func separated(text, separator string) string {
	return eachLine(text, func(l string) string { return regroup(l, 1, separator) })
}

// withoutLine removes line n, from 1.
func withoutLine(text string, n int) string {
	return strings.Join(slices.Delete(slices.Collect(strings.Lines(text)), n-1, n), "")
}

// given returns a puzzle's cells, with 0 for a blank.
func given(p puzzle.Puzzle) []int64 {
	cells := make([]int64, len(p.Shape.Cells))
	for _, clue := range p.Clues {
		cells[clue.Var.Index()] = clue.Domain.Min()
	}
	return cells
}

// meaning returns the rules and the clues of each puzzle in an input.
func meaning(t *testing.T, input string) string {
	t.Helper()
	var out strings.Builder
	for _, p := range readAll(t, input) {
		fmt.Fprintln(&out, p.Shape.Model.Constraints(), given(p))
	}
	return out.String()
}

func formatOf(t *testing.T, input string) string {
	t.Helper()
	r, err := catalog.Open(strings.NewReader(input), "")
	if err != nil {
		t.Fatal(err)
	}
	return r.Format()
}

// outcomes reads an input, and returns "ok@LINE" for each puzzle, "bad@LINE" for
// each damaged one, and the errors.
func outcomes(input io.Reader, format string) (string, []error) {
	var items []string
	var errs []error
	r, err := catalog.Open(input, format)
	for err == nil {
		var p puzzle.Puzzle
		if p, err = r.Next(); err == nil {
			items = append(items, fmt.Sprint("ok@", p.Line))
		} else if fault, ok := errors.AsType[*puzzle.SyntaxError](err); ok {
			items, errs, err = append(items, fmt.Sprint("bad@", fault.Start)), append(errs, err), nil
		}
	}
	if !errors.Is(err, io.EOF) {
		items, errs = append(items, "fatal"), append(errs, err)
	}
	return strings.Join(items, " "), errs
}

func TestDetection(t *testing.T) {
	for input, want := range map[string]string{
		"% a model\nvar 1..3: x;\nsolve satisfy;": "fzn",
		"# a model\nvar x in 1..3":                "csp",
		"alldifferent()":                          "csp",
		"1 + 1 = 2":                               "csp",
		"sudoku:9\n" + line:                       "board",
		"Latin:9\n" + nine:                        "board",
		"Sudoku: 9\n" + nine:                      "sudoku",
		examples(t)["killer"]:                     "killer",
		"2x2:p":                                   "tatham",
		kakuro:                                    "kakuro",
		strings.Repeat("....x....\n.x.x.x.x.\n..x...x..\n.x.x.x.x.\n....x....\n", 9): "star",
		strings.Repeat("....x....\n", 9):                                             "star",
		strings.Repeat("xxxxxxxxx\n", 9):                                             "sudoku",
		"?\n\nSEND + MORE\n\n" + line:                                                "sudoku",
		"var + var = sum":                                                            "cryptarithm",
		"A * B = C":                                                                  "cryptarithm",
	} {
		if got := formatOf(t, input); got != want {
			t.Errorf("%q is taken for %s, want %s", input, got, want)
		}
	}
}

func TestEditorsChangeNothing(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(s)
			return encoded
		}
	}
	replace := func(from, to string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, from, to) }
	}
	wrap := func(before, after string) func(string) string {
		return func(s string) string { return eachLine(s, func(l string) string { return before + l + after }) }
	}
	edits := map[string]func(string) string{
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"double spacing":     replace("\n", "\n\n"),
		"no-break spaces":    replace(" ", "\u00a0"),
		"comment lines":      replace("\n", "\n# 123 = 4\n"),
		"UTF-16LE":           utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked":    utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"upper case":         strings.ToUpper,
		"lower case":         strings.ToLower,
		"no final newline":   strings.TrimSpace,
		"spaces":             wrap("  ", "  "),
		"tab before":         wrap("\t", ""),
		"comma after":        wrap("", ","),
		"quotes":             wrap(`"`, `"`),
		"comments":           wrap("", " # 7 x"),
		"a mark on any line": wrap("\ufeff", ""),
		"titles":             func(s string) string { return "Puzzle 12, level 3\n[Übung]\n数独 1\nM\xe4rz\n" + s + "The end\n" },
	}
	for name, input := range examples(t) {
		want := meaning(t, input)
		for edit, apply := range edits {
			t.Run(name+"/"+edit, func(t *testing.T) {
				if got := meaning(t, apply(input)); got != want {
					t.Errorf("read %s, want %s", got, want)
				}
			})
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	sparse := func(text, separator string) string { return strings.ReplaceAll(separated(text, separator), ".", "") }
	large := strings.SplitN(examples(t)["sudoku-12"], "\n", 2)[1]
	const emptyRow = ",,,,,,,,\n"
	gap := withoutLine(nine, 9) + ".........\n"
	for clean, spellings := range map[string][]string{
		star: {
			strings.ReplaceAll(star, ".", " "), strings.ReplaceAll(star, "\n", ""), strings.ReplaceAll(star, "\n", " "),
			strings.ReplaceAll(star, "...", "…"), separated(star, " "), separated(star, ";"), sparse(star, ","), sparse(star, "\t"),
			strings.ReplaceAll(sparse(star, ","), "x", ""), "Ada" + emptyRow + emptyRow + sparse(star, ",") + emptyRow,
			"x A I D x x x x x x x x", "xAIDxxxxxxxx", "Jade\n" + star, "star:6\n. 1 9 4 0 x _ .\n. . . .",
		},
		line: {
			nine, "puzzle,solution\n" + strings.TrimSpace(line) + ",123", strings.TrimSpace(line) + ":1:2 3", `"` + line[:81] + `";7`,
			regroup(line, 1, " "), regroup(line, 1, ","), regroup(line, 3, " "), regroup(line, 9, " "), sparse(line, ";"),
			strings.ReplaceAll(nine, ".", "0"), strings.ReplaceAll(nine, ".", "_"), strings.ReplaceAll(nine, ".", "X"),
			sparse(nine, ","), sparse(nine, "\t"), separated(nine, ",\t"), "sep=;\n" + separated(nine, ";"),
			eachLine(sparse(nine, ","), func(l string) string { return l + "," }),
			eachLine(sparse(nine, ","), func(l string) string { return "," + l }),
			eachLine(separated(nine, "\t"), func(l string) string { return "\t" + l + "\t" }),
			eachLine(nine, func(l string) string { return "*---+---*\n* " + regroup(l, 3, " - ") + " |" }),
			nine[:30] + "\n" + nine[30:60] + "\n\n" + nine[60:], nine[:40] + "Page 2\n" + nine[40:],
			"sudoku:9\n" + line, "sudoku:9\n" + regroup(line, 7, "\n\n"), "sudoku:9,,\n" + sparse(nine, ","),
		},
		gap: {sparse(gap, ","), "sudoku:9\n" + sparse(gap, "\t")},
		nine + nine: {
			line + nine, nine + line, sparse(nine, ",") + emptyRow + sparse(nine, ","),
			emptyRow + separated(nine, ",") + emptyRow + emptyRow + separated(nine, ","),
		},
		large: {
			strings.ReplaceAll(large, "\n", " "), strings.ReplaceAll(large, ".", "-"), "sudoku:12\n" + large,
			eachLine(large, func(l string) string { return strings.ReplaceAll(strings.Join(strings.Fields(l), ","), ".", "") }),
		},
		kakuro:        {strings.ReplaceAll(kakuro, "_", "____"), strings.ReplaceAll(kakuro, " ", "\t"), "\\,3\\,4\\\n\\3,,\n\\4,,3\n", "\\ 3\\0 4\\0\n0\\3 0 0\n0\\4 0 3"},
		"2:0R,0,0,0,": {"2:0R,0,0,0", "2:0r, 0, 0, 0", "2:0R;0;0;0", `"2:0R","0","0","0",""`},
		"2:b__,a3a3":  {"2:b_2\ta3a3", "2M:B__ , A3A3"},
	} {
		for _, spelling := range spellings {
			if got, want := meaning(t, spelling), meaning(t, clean); got != want {
				t.Errorf("%q is not read as %q", spelling, clean)
			}
		}
	}
}

func TestBlocks(t *testing.T) {
	bands := func(text string) string {
		return text[:len(text)-60] + "\n" + text[len(text)-60:len(text)-30] + "\n" + text[len(text)-30:] + "\n"
	}
	for name, tt := range map[string]struct{ input, want string }{
		"no blank lines":                 {star + star, "ok@1 ok@6"},
		"a row is missing":               {star + "\n" + withoutLine(star, 5) + "\n" + star, "ok@1 bad@7 ok@12"},
		"missing within a block":         {nine + withoutLine(nine, 4) + nine + "\n" + nine, "bad@1 ok@28"},
		"two short blocks":               {withoutLine(nine, 1) + "\n" + withoutLine(nine, 1) + "\n" + nine, "bad@1 bad@10 ok@19"},
		"a row too many":                 {nine + nine[:10] + "Grid 2\n" + nine, "bad@1 ok@12"},
		"a long block is completed":      {nine + nine[:40] + "\n" + nine[40:], "ok@1 ok@10"},
		"missing from a band":            {bands(withoutLine(nine, 1)) + bands(nine) + bands(nine), "bad@1 ok@12 ok@24"},
		"a row too many in a band":       {bands(nine[:10]+nine) + bands(nine) + bands(nine), "bad@1 ok@14 ok@26"},
		"gaps between spaced rows":       {strings.ReplaceAll(withoutLine(nine, 2)+"\n"+nine+"\n"+nine, "\n", "\n\n"), "bad@1 ok@19 ok@39"},
		"junk before bands":              {"??\n\n" + bands(nine) + bands(nine), "bad@1 ok@3 ok@15"},
		"titles between spaced rows":     {strings.ReplaceAll("One\n"+withoutLine(nine, 2)+"Two\n"+nine, "\n", "\n\n"), "bad@3 ok@21"},
		"a bad symbol within a block":    {star + strings.Replace(star, "I", "?", 1) + star, "ok@1 bad@6 ok@11"},
		"a long row within a block":      {"1 " + separated(nine, " ") + nine, "bad@1 ok@10"},
		"lines stand alone":              {line + line[1:] + "??\n12\n" + "1" + line + "abc" + line[3:] + line, "ok@1 bad@2 bad@3 bad@4 bad@5 bad@6 ok@7"},
		"a board is short":               {"latin:2\n1 .\nlatin:2\n1 .\n. .", "bad@1 ok@3"},
		"a board has a bad symbol":       {"latin:2\n1 ?\n\n. .\nlatin:2\n1...", "bad@1 ok@5"},
		"a board has a bad size":         {"latin:0\n1 .\n\n. .\nlatin:2\n1...", "bad@1 ok@5"},
		"cells without a name":           {"latin:2\n1...\n\n2.\n..\n\n.2..\nlatin:1\n.", "ok@1 bad@4 bad@7 ok@8"},
		"a kakuro lacks its top":         {kakuro + "\n" + withoutLine(kakuro, 1) + "\n" + kakuro, "ok@1 bad@5 ok@8"},
		"a kakuro has a bad top":         {"?" + kakuro + "\n?" + kakuro + "\n" + kakuro, "bad@1 bad@5 ok@9"},
		"a file has one format":          {line + "A + A = B\n" + line, "ok@1 bad@2 ok@3"},
		"a damaged ID between others":    {"2x2:p\n2x2:o\n3x3#123\n4:1/2/3\n2x2:p", "ok@1 bad@2 bad@3 bad@4 ok@5"},
		"a damaged equation comes first": {"A + = B\nA + A = B", "bad@1 ok@2"},
	} {
		if got, errs := outcomes(iotest.OneByteReader(strings.NewReader(tt.input)), ""); got != tt.want {
			t.Errorf("%s: read %s, want %s; %v", name, got, tt.want, errs)
		}
	}
}

// In a block too long to hold, no puzzle from the missing row on may be answered.
func TestAMissingRowInAGiantBlock(t *testing.T) {
	const puzzles = 2200
	for _, one := range []string{star, nine} {
		height, block := strings.Count(one, "\n"), strings.Repeat(one, puzzles)
		if got, _ := outcomes(strings.NewReader(strings.Replace(block, "..", ".?", 1)), ""); strings.Count(got, "ok") != puzzles-1 {
			t.Errorf("one bad symbol left %d of %d puzzles", strings.Count(got, "ok"), puzzles)
		}
		for _, damaged := range []int{512, 1010, 1600, puzzles} {
			got, _ := outcomes(strings.NewReader(withoutLine(block, damaged*height)+"\n"+one), "")
			before, after, _ := strings.Cut(got, "bad")
			if n := strings.Count(before, "ok"); n >= damaged || n < damaged-1024 || strings.Count(after, "@") != 2 {
				t.Errorf("puzzle %d lacks a row: read %d puzzles and then bad%.60s", damaged, n, after)
			}
		}
	}
}

// Whichever character is lost from a puzzle of fixed size, it is never read as
// another, and its neighbours are read as they were.
func TestALostCharacterIsNoticed(t *testing.T) {
	for _, one := range []string{star, line, nine, "latin:3\n1..\n.2.\n...\n"} {
		for i := range one {
			input := one + "\n" + one[:i] + one[i+1:] + "\n\n" + one
			got, _ := outcomes(strings.NewReader(input), "")
			switch items := strings.Fields(got); {
			case !strings.Contains(got, "bad"):
				if meaning(t, input) != strings.Repeat(meaning(t, one), 3) {
					t.Errorf("%q is misread", input)
				}
			case len(items) != 3 || items[0] != "ok@1" || !strings.HasPrefix(items[2], "ok"):
				t.Errorf("%q gave %s", input, got)
			}
		}
	}
}

func TestMessages(t *testing.T) {
	killer := strings.SplitN(examples(t)["killer"], "\n", 2)[1]
	for _, tt := range [][2]string{
		{strings.Replace(star, "I", "M", 1), "2:4: expected a letter from A to L, x or a dot, found 'M'"},
		{strings.Replace(star, "I", "1", 1), "2:4: expected a letter from A to L, x or a dot, found '1'"},
		{strings.Replace(star, "I", ".", 1), "2:4: expected a letter from A to L or x, as in .x.x.x.x., found a dot"},
		{strings.Replace(star, ".A.", "BA.", 1), "2:1: expected a dot, as in .x.x.x.x., found a letter"},
		{strings.Replace(star, ".A", "A", 1), "2:9: expected 9 characters, as in .x.x.x.x., found 8"},
		{withoutLine(star, 3), "3:2: expected a dot, as in ..x...x.., found a letter (lines 1 to 4 hold 4 rows, and a puzzle has 5)"},
		{withoutLine(star, 5), "4:1: expected 5 rows for each puzzle, found 4 from line 1 to here"},
		{line[1:], "1:81: expected 81 cells on the line, found 80"},
		{line[:3] + " " + line[4:81] + " 7", "1:5: expected 81 cells together or in equal groups"},
		{"1" + line, "1:82: expected 81 cells on the line, found 82"},
		{"\u00a0é" + line[1:], "1:2: expected a digit or a blank (. 0 _ x), found 'é'"},
		{strings.Replace(nine, "58", "5", 1), "3:9: expected 9 cells in a row, found 8"},
		{"1 . . .\n. . 2 .\n. . . .\n. 3 . .", "needs the line sudoku:4"},
		{strings.Replace(examples(t)["sudoku-12"], "10", "13", 1), "2:4: expected a number from 1 to 12 or a blank"},
		{"latin:2\n1 .\n.", "3:2: expected 4 cells for latin:2, found 3"},
		{"latin:2\n1 .\n. . 2", "3:5: expected 4 cells for latin:2, found more"},
		{"latin:2\n13..", "2:2: expected a number from 1 to 2"},
		{"star:5\n1 2 .. 5 6 7 8 9 10", "2:6: expected a space between cells"},
		{" star:1000000\n1", "1:7: the size of a star board must be a number from 5 to the limit of 500"},
		{killer[:12], "1:13: expected 81 numbers, found 1"},
		{strings.Replace(killer, "5120", "4864", 1), "1:13: expected the sum 19 for cage 0, as before, found 20"},
		{strings.TrimSpace(killer) + "7:", "the end of the line after 81 numbers"},
		{"2x2:o5", "1:6: expected a cell's number from 1 to the limit of 4, found 5"},
		{"2x2:o", "1:6: expected 16 cells, found 15"},
		{"2x2:q", "1:5: expected 16 cells, found more"},
		{"100x100:a", "1:5: expected a box width from 1 to the limit of 1"},
		{"2j:d,_____", "1:6: expected 2 cells in the region at row 1, column 1, found 1"},
		{"2j:d,_c", "1:6: expected walls around regions, found one inside"},
		{"1x2k:d,b__,3c", "1:12: expected one sum for the cage at row 2, column 1, found 0"},
		{"2:b__,a3", "1:9: expected a, m, s or d for the cage at row 2, column 1"},
		{"2:d,s1", "1:5: expected 2 cells for a difference or a quotient, found 4"},
		{"2:_9,a1", "1:4: expected a count of copies"},
		{"2:0U,0,0,0", "1:4: expected a flag towards a neighbour, found one off the board"},
		{"2a:0R,0,0,0", "1:5: expected row 1, column 2 to have the opposite flag too"},
		{"2:0,0,0,", "1:8: expected 4 cells, found 3"},
		{"3x3#12345", "1:4: expected a game ID, PARAMS:DESC, found a random seed"},
		{"4:2/2/1/3/2/2/3/1/3/1/2/2/2/3/2/1", "1:4: expected an ID of Solo, Keen or Unequal, found the / of a Towers ID"},
		{strings.Replace(kakuro, "_ _", "_", 1), "2:5: expected 3 cells, as in the top row, found 2"},
		{strings.Replace(kakuro, "_ _", "_ 12", 1), `2:8: expected \ after a sum`},
		{strings.Replace(kakuro, `\3`, `\`, 1), "2:1: expected a sum for the 2 white cells across"},
		{strings.Replace(kakuro, `\4 `, `5\4 `, 1), "3:1: expected white cells for the sum 5 down"},
		{"ÉTÉ + M0RE = MONEY", "1:8: expected +, -, * or =, found '0'"},
		{"SEND MORE + X = MONEY", "1:6: expected +, -, * or =, found 'M'"},
		{"SEND + MORE", "1:12: expected +, -, * or =, found the end of the line"},
		{"SEND = MORE", "1:1: expected +, - or * in the equation"},
		{strings.Repeat("AB*", 400) + "A = B", "over the limit of 100000 pairs"},
		{"var a in 1..3\na + b = 2", "2:5: "},
		{"vra a in 1..3\nvar b in 1..3", "1:1: "},
		{"var a b c 1..3\na + b = c", "1:11: "},
		{"Var a b c in 1..3\na + b = c", "1:1: "},
		{"var a", "1:6: "},
		{"x + y = 3", "1:1: "},
		{"var 1..3: x;\nconstraint frob(x);\nsolve satisfy;", "2:12: "},
	} {
		if got, errs := outcomes(strings.NewReader(tt[0]), ""); !strings.HasPrefix(got, "bad@") || len(errs) != 1 || !strings.Contains(errs[0].Error(), tt[1]) {
			t.Errorf("%.60q gave %s, %v; want %s", tt[0], got, errs, tt[1])
		}
	}
}

// An endless reader repeats its text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) {
		k := copy(p[n:], e.text[e.read%len(e.text):])
		n, e.read = n+k, e.read+k
	}
	return n, nil
}

func TestRefusals(t *testing.T) {
	const list = "; the formats are fzn, csp, board, killer, tatham, kakuro, star, sudoku, cryptarithm"
	for _, tt := range []struct {
		input        io.Reader
		format, want string
	}{
		{strings.NewReader(""), "", "no puzzle" + list},
		{strings.NewReader("# nothing\nA title\n\n"), "star", "no puzzle" + list},
		{strings.NewReader(star), "towers", `no format "towers"` + list},
		{strings.NewReader("{\n\"grid\": [1, 2]\n}"), "", "no known format" + list},
		{strings.NewReader("p cnf 2 2\n1 -2 0\n2 0\n"), "", "no known format" + list},
		{strings.NewReader("<svg width=\"1\">\n</svg>"), "", "no known format" + list},
		{strings.NewReader("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), "", "binary, not text" + list},
		{&endless{text: "\x00"}, "sudoku", "binary, not text" + list},
		{&endless{text: "((((((((("}, "", "line 1 is longer than the limit of 1048576 bytes"},
		{&endless{text: "?\n"}, "", "within the limit of the first 100000 lines"},
		{io.MultiReader(strings.NewReader(line), iotest.ErrReader(io.ErrClosedPipe)), "", io.ErrClosedPipe.Error()},
	} {
		if got, errs := outcomes(tt.input, tt.format); !strings.HasSuffix(got, "fatal") || !strings.Contains(errs[0].Error(), tt.want) {
			t.Errorf("got %s, %v; want %s", got, errs, tt.want)
		}
	}
}

func TestModelsMayHaveLongLines(t *testing.T) {
	input := "var a in {" + strings.Repeat("1, ", 400_000) + "2}\n"
	if p := readAll(t, input)[0]; p.Shape.Name != "csp" || !slices.Equal(p.Shape.Cells, []string{"a"}) {
		t.Errorf("read %s with cells %q", p.Shape.Name, p.Shape.Cells)
	}
}

// A gate fails the test if it is read.
type gate struct{ t *testing.T }

func (g gate) Read([]byte) (int, error) {
	g.t.Error("the reader waited for more input")
	return 0, io.EOF
}

func TestNoWaitForMoreInput(t *testing.T) {
	for _, input := range []string{line, line[:81] + "\r", "2x2:p\n", "A + A = B\n", star + "\n", nine + "\n", kakuro + "\n", "latin:1\n.\n\n"} {
		r, err := catalog.Open(io.MultiReader(strings.NewReader(input), strings.NewReader(input), gate{t}), "")
		for i := 0; i < 2 && err == nil; i++ {
			_, err = r.Next()
		}
		if err != nil {
			t.Errorf("%q: %v", input, err)
		}
	}
}

func TestEndlessBlocksStream(t *testing.T) {
	for _, one := range []string{star, nine, line} {
		input := &endless{text: one}
		r, err := catalog.Open(input, "")
		for i := 0; i < 5000 && err == nil; i++ {
			if _, err = r.Next(); input.read > (i+1025)*len(one)+1<<17 {
				t.Fatalf("read %d bytes for %d puzzles", input.read, i+1)
			}
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func TestPuzzlesShareShapesButNotClues(t *testing.T) {
	for _, pair := range [][2]string{
		{star, strings.Replace(star, "A", "B", 1)},
		{line, strings.Replace(nine, "1", "2", 1)},
		{"latin:2\n1...\n", "LATIN:2\n2...\n"},
		{"2x2:1o\n", "2x2:2o\n"},
		{"2:0R,1,0,0\n", "2:2R,0,0,0\n"},
		{kakuro + "\n", strings.Replace(kakuro, "_ 3", "1 _", 1)},
	} {
		both := readAll(t, pair[0]+pair[1])
		if both[0].Shape != both[1].Shape {
			t.Errorf("%q have two shapes", pair)
		}
		for i, p := range both {
			if want := given(readAll(t, pair[i])[0]); !slices.Equal(given(p), want) {
				t.Errorf("%q has the clues %v, want %v", pair[i], given(p), want)
			}
		}
	}
}

func BenchmarkReadAndPrint(b *testing.B) {
	for _, bb := range [][2]string{{"star", star + "\n"}, {"star-block", star}, {"sudoku-line", line}, {"sudoku-rows", nine + "\n"}} {
		b.Run(bb[0], func(b *testing.B) {
			r, err := catalog.Open(&endless{text: bb[1]}, "")
			cells, out := slices.Repeat([]int64{1, 5, 9}, 27), []byte(nil)
			b.ReportAllocs()
			for err == nil && b.Loop() {
				var p puzzle.Puzzle
				if p, err = r.Next(); err == nil {
					out = p.Layout.Append(out[:0], cells[:len(p.Shape.Cells)])
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
