package policies

import (
	"fmt"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// products estimates the bytes that the built-in functions return whose result is as large as the
// product of their operands. They ask for it in one piece, which ends the process before a watchdog sees it.
var products = map[string]func(operands []*ast.Term) float64{
	"concat": func(operands []*ast.Term) (size float64) {
		if parts, ok := operands[1].Value.(interface{ Foreach(func(*ast.Term)) }); ok {
			parts.Foreach(func(part *ast.Term) { size += float64(len(text(operands[0])) + len(text(part))) })
		}
		return size
	},
	"replace": func(operands []*ast.Term) float64 {
		return float64(strings.Count(text(operands[0]), text(operands[1]))) * float64(len(text(operands[2])))
	},
	"bits.lsh": func(operands []*ast.Term) float64 { return number(operands[1]) / 8 },
}

func text(term *ast.Term) string {
	value, _ := term.Value.(ast.String)
	return string(value)
}

func number(term *ast.Term) float64 {
	value, _ := term.Value.(ast.Number)
	float, _ := value.Float64()
	return float
}

// largestValue is far above any manifest, which the API server caps at a few MiB.
const largestValue = 256 * mebibyte

// guardProducts wraps those functions, in the one table that OPA keeps for the whole process.
var guardProducts = sync.OnceFunc(func() {
	for name, size := range products {
		original := topdown.GetBuiltin(name)
		topdown.RegisterBuiltinFunc(name, func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
			if size(operands) > largestValue {
				message := fmt.Sprintf("%s would make a value of more than %d MiB", name, largestValue/mebibyte)
				return topdown.Halt{Err: &topdown.Error{Code: topdown.BuiltinErr, Location: call.Location, Message: message}}
			}
			return original(call, operands, yield)
		})
	}
})
