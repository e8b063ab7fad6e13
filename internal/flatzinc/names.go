package flatzinc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hexagram-cp/hexagram/model"
)

// reserved holds the keywords of FlatZinc and MiniZinc, and the annotations that
// a variable of the same name would hide.
var reserved = strings.Fields(`
	ann annotation any array bool case constraint default diff div else elseif
	endif enum false float function if in include infinity int intersect let list
	maximize minimize mod not of op opt output par predicate record satisfy set
	show show_cond solve string subset superset symdiff test then true tuple type
	union var variant_record where xor
	bounds complete domain indomain indomain_min input_order int_search largest
	output_var smallest var_is_introduced`)

var identifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
})

// ownPrefix begins every name that the writer makes up.
const ownPrefix = "X_"

// writtenNames returns the name under which each variable of m is written. It is the
// variable's own if FlatZinc allows that, and otherwise X_ and its index.
func writtenNames(m *model.Model) []string {
	names := make([]string, len(m.Variables()))
	for i, x := range m.Variables() {
		name := x.Name()
		if !identifier().MatchString(name) || strings.HasPrefix(name, ownPrefix) || slices.Contains(reserved, name) {
			name = ownPrefix + strconv.Itoa(i)
		}
		names[i] = name
	}
	return names
}
