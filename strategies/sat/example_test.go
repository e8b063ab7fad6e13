package sat_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/sat"
)

func ExampleNew() {
	m := model.New()
	x := m.Vars("x", 3, model.Range(1, 9))
	m.Add(model.AllDifferent(x...), model.Sum(x...).Eq(20))

	ctx := context.Background()
	s, err := strategies.Compile(ctx, sat.New(sat.WithMaxClauses(10_000)), m)
	if err != nil {
		log.Fatal(err)
	}
	r, err := s.Smallest(ctx, strategies.Query{})
	fmt.Println(r.Solution, err)
	// Output: [3 8 9] <nil>
}

func ExampleWriteDIMACS() {
	m := model.New()
	m.Add(model.Or(m.Bool("tea"), m.Bool("coffee")))
	if err := sat.WriteDIMACS(context.Background(), os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// c This formula is satisfiable exactly when the model has a solution.
	// c To read one back, take the lines "c value LITERAL VALUE NAME" below. If LITERAL
	// c is true in your solver's answer, the variable NAME equals VALUE. That happens
	// c once for each variable. NAME is the rest of the line, in double quotes, with
	// c backslash escapes as in Go. Several answers may give the same solution.
	// c The objective, if the model has one, is left out.
	// c value 2 0 "tea"
	// c value -2 1 "tea"
	// c value 3 0 "coffee"
	// c value -3 1 "coffee"
	// p cnf 3 2
	// 1 0
	// -2 -3 0
}
