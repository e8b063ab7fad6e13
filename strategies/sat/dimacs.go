package sat

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/encode"
)

const dimacsPreamble = `c This formula is satisfiable exactly when the model has a solution.
c To read one back, take the lines "c value LITERAL VALUE NAME" below. If LITERAL
c is true in your solver's answer, the variable NAME equals VALUE. That happens
c once for each variable. NAME is the rest of the line, in double quotes, with
c backslash escapes as in Go. Several answers may give the same solution.
c The objective, if the model has one, is left out.
`

// WriteDIMACS writes the clauses for m in the DIMACS CNF format. Comments at the
// top say how to read a solution back from any SAT solver's answer. The objective
// is left out. A model that [New] would decline is declined before anything is
// written.
func WriteDIMACS(ctx context.Context, w io.Writer, m *model.Model) error {
	encoding, err := encode.Model(ctx, m, defaultMaxClauses)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	put := func(line []byte) error {
		if err := strategies.Stopped(ctx); err != nil {
			return err
		}
		_, err := out.Write(line)
		return err
	}
	if err := put([]byte(dimacsPreamble)); err != nil {
		return err
	}
	var line []byte
	for v := range encoding.Vars {
		x, name := &encoding.Vars[v], strconv.Quote(m.Variables()[v].Name())
		for i := range x.Len() {
			line = fmt.Appendf(line[:0], "c value %d %d %s\n", x.Is(i).DIMACS(), x.Value(i), name)
			if err := put(line); err != nil {
				return err
			}
		}
	}
	f := encoding.Formula
	if err := put(fmt.Appendf(nil, "p cnf %d %d\n", f.NumVars, f.NumClauses)); err != nil {
		return err
	}
	for clause := range f.Clauses() {
		line = line[:0]
		for _, l := range clause {
			line = append(strconv.AppendInt(line, int64(l.DIMACS()), 10), ' ')
		}
		line = append(line, "0\n"...)
		if err := put(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
