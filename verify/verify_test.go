package verify_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/verify"
)

// exact computes a function with math/big. It returns nil where it is undefined,
// or far too large.
func exact(f model.Func, a, b int64) *big.Int {
	x, y, z := big.NewInt(a), big.NewInt(b), new(big.Int)
	switch {
	case f == model.FuncTimes:
		return z.Mul(x, y)
	case f == model.FuncDiv && b != 0:
		return z.Quo(x, y)
	case f == model.FuncMod && b != 0:
		return z.Rem(x, y)
	case f == model.FuncPow && b < 0 && a != 0:
		return z.Quo(big.NewInt(1), z.Exp(x, big.NewInt(2-b%2), nil)) // only the exponent's parity matters
	case f == model.FuncPow && b >= 0 && (b < 100 || x.BitLen() <= 1):
		return z.Exp(x, y, nil)
	case f == model.FuncMin && a <= b, f == model.FuncMax && a >= b:
		return x
	case f == model.FuncMin, f == model.FuncMax:
		return y
	case f == model.FuncAbs:
		return z.Abs(x)
	}
	return nil
}

func TestFunctionsAreExact(t *testing.T) {
	var values []int64
	for _, v := range []int64{0, 1, 2, 3, 7, 62, 63, 64, 1 << 31, 1<<31 + 1, 1 << 32, model.MaxValue - 1, model.MaxValue} {
		values = append(values, v, -v)
	}
	for f := model.FuncTimes; f <= model.FuncAbs; f++ {
		for _, a := range values {
			for _, b := range values {
				want := exact(f, a, b)
				results := append([]int64{a * b}, values...)
				if want != nil {
					results = append(results, want.Int64())
				}
				for _, r := range results {
					c := model.FunctionConstraint{Func: f, Result: model.Const(r), A: model.Const(a), B: model.Const(b)}
					if legal := -model.MaxValue <= r && r <= model.MaxValue; legal && verify.Holds(c, nil) != (want != nil && want.Cmp(big.NewInt(r)) == 0) {
						t.Fatalf("%v is misjudged: the true result is %v", c, want)
					}
				}
			}
		}
	}
}

func TestHolds(t *testing.T) {
	m := model.New()
	a, b, yes, no := m.Var("a", model.Range(0, 99)), m.Var("b", model.Range(0, 99)), m.Bool("yes"), m.Bool("no")
	s, ab := model.Solution{2, 66, 1, 0}, []model.Operand{a, b}
	sum := model.WeightedSum([]int64{3, -1, 0}, []model.Operand{a.Plus(1), b, a}) // -57
	for want, constraints := range map[bool][]model.Constraint{
		true: {
			model.AllDifferent(), model.AllDifferent(a, b), model.AllDifferent(a, a.Plus(1)),
			sum.Eq(-57), sum.Ne(0), sum.Le(-57), sum.Lt(-56), sum.Ge(-57), sum.Gt(-58), sum.Eq(-57).Iff(yes), sum.Eq(0).Iff(no),
			model.Table(ab, [][]int64{{2, 0}, {2, 66}}), model.Table(nil, [][]int64{{}}), model.Element(b, a.Plus(-1), a, b),
			model.Or(no, yes), model.Implies(no, no), model.Implies(no, yes), model.Implies(yes, yes), model.Clause(nil, []model.Operand{yes, no}),
			model.Less(a, b), model.LessEqual(a, a), model.Equal(a.Plus(64), b), model.NotEqual(a, b),
		},
		false: {
			model.AllDifferent(a, a), model.AllDifferent(a.Plus(64), yes, b), model.AllDifferent(a, model.Const(2)),
			sum.Eq(0), sum.Ne(-57), sum.Le(-58), sum.Lt(-57), sum.Ge(-56), sum.Gt(-57), sum.Eq(-57).Iff(no), sum.Eq(0).Iff(yes),
			model.Table(ab, [][]int64{{2, 0}, {0, 66}}), model.Table(nil, nil), model.Element(b, a, b, b), model.Element(b, no.Plus(-1), b),
			model.Or(), model.Or(no), model.Implies(yes, no), model.Less(a, a), model.LessEqual(b, a),
		},
	} {
		for _, c := range constraints {
			if verify.Holds(c, s) != want {
				t.Errorf("Holds(%v) = %v", c, !want)
			}
		}
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	m := model.New()
	x := m.Vars("x", 2, model.Values(1, 2, 4))
	m.AddLabeled("rising", model.Less(x[0], x[1]))
	for want, err := range map[string]error{
		"1 values for 2 variables":        verify.Check(m, model.Solution{1}),
		"x_1 = 3 is outside its domain":   verify.Check(m, model.Solution{1, 3}),
		"x_1 = 2 breaks the clue x_1 = 4": verify.Check(m, model.Solution{1, 2}, x[1].Is(4)),
		"not on a variable of this model": verify.Check(m, model.Solution{1, 2}, model.New().Bool("p").Is(1)),
		`breaks constraint "rising"`:      verify.Check(m, model.Solution{2, 1}),
		"the model is nil":                verify.Check(nil, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
	if err := verify.Check(m, model.Solution{1, 4}, x[1].Is(4)); err != nil {
		t.Error(err)
	}
}
