package param

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

var oneNumber = regexp.MustCompile(`^[+-]?\d+,\d+([eE][+-]?\d+)? *[\pL%/]*$`)

// MayBeOneNumber reports whether two items with a bare comma between them, such
// as 1,5e5, may be one number. A list with spaces between other items is then in doubt.
func MayBeOneNumber(before, after string) bool { return oneNumber.MatchString(before + "," + after) }

// splitNumber returns what may be one number in a list such as [0,5, 1,5],
// where the spaces suggest that only some of the commas divide items.
func splitNumber(list *ast.SequenceNode) (number string) {
	spaced := false
	for i := 1; list.IsFlowStyle && i < len(list.Values); i++ {
		before, item := list.Values[i-1].GetToken(), list.Values[i].GetToken()
		switch {
		case strings.TrimLeft(item.Origin, " \t\n") != item.Origin:
			spaced = spaced || !strings.HasPrefix(item.Origin, "\n") // a long list may be wrapped
		case MayBeOneNumber(before.Value, item.Value):
			number = before.Value + "," + item.Value
		}
	}
	if !spaced {
		return ""
	}
	return number
}
