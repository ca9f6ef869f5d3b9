package dist

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"greensim/internal/suggest"
	"greensim/sim"
	"greensim/sim/param"
)

const (
	choiceName  = "choice"
	mostChoices = 10_000
)

var (
	// Spaces divide arguments, except around = and :, and before a unit.
	aroundSign = regexp.MustCompile(`\s*([=:])\s*`)
	beforeUnit = regexp.MustCompile(`([\d.])\s+((?:[kKMGTPµμ]?i?B|[pnuµμm]?s|min|h|d|%)(?:[\s,:]|$))`)
	thousands  = regexp.MustCompile(`\d,\d{3}(?:\D|$)`)
)

func (v *Value) parse(text string, read reader) error {
	name, inside, isCall := strings.Cut(text, "(")
	name = strings.ToLower(strings.TrimSpace(name))
	all := families()
	at := slices.IndexFunc(all, func(f family) bool { return f.name == name })
	inside, closed := strings.CutSuffix(strings.TrimSpace(inside), ")")
	switch {
	case !isCall && at < 0:
		x, written, err := readAmount(text, read)
		*v = Value{choice{[]float64{x}, []float64{1}}, written}
		return err
	case !isCall:
		return fmt.Errorf("write it as %s(%s)", name, strings.Join(all[at].parameters, " "))
	case !closed:
		return fmt.Errorf("%.60q has no closing bracket; within braces or after --vary, put spaces between the values, not commas", text)
	case thousands.MatchString(inside):
		return fmt.Errorf("%.60q has a comma that may group thousands: write 1500 for one value, or 1, 500 for two", text)
	}
	inside = beforeUnit.ReplaceAllString(aroundSign.ReplaceAllString(inside, "$1"), "$1$2")
	if number := splitNumber(inside); number != "" {
		return fmt.Errorf("%.60q may be one number or two: write a decimal point, or a space after the comma", number)
	}
	arguments := strings.Fields(strings.ReplaceAll(inside, ",", " "))
	if name == choiceName {
		return v.parseChoice(arguments, read)
	} else if at >= 0 {
		return v.parseFamily(all[at], arguments, read)
	}
	names := []string{choiceName}
	for _, f := range all {
		names = append(names, f.name)
	}
	return fmt.Errorf("unknown distribution %.60q: %s", name, suggest.Advice(name, names))
}

// splitNumber returns what may be one number in arguments such as "1,5 2,5",
// where the spaces suggest that only some of the commas divide them.
func splitNumber(arguments string) string {
	spaced := strings.Fields(arguments)
	for _, group := range spaced {
		items := strings.Split(group, ",")
		for i := 1; i < len(items) && len(spaced) > 1; i++ {
			before := items[i-1][strings.LastIndexAny(items[i-1], ":=")+1:]
			if after, _, _ := strings.Cut(items[i], ":"); param.MayBeOneNumber(before, after) {
				return before + "," + after
			}
		}
	}
	return ""
}

func readAmount(text string, read reader) (float64, string, error) {
	const least, most = 1e-30, 1e30
	x, written, err := read(text)
	switch {
	case err != nil:
	case x < 0:
		err = fmt.Errorf("must be at least 0, not %s", text)
	case written != "none" && x != 0 && (x < least || x > most):
		err = fmt.Errorf("%s is out of range", text)
	}
	return x, written, err
}

func (v *Value) parseFamily(f family, arguments []string, read reader) (err error) {
	usage := fmt.Errorf("write it as %s(%s)", f.name, strings.Join(f.parameters, " "))
	if len(arguments) != len(f.parameters) {
		return usage
	}
	var values [2]float64
	written := make([]string, len(f.parameters))
	for i, argument := range arguments {
		if key, value, named := strings.Cut(strings.Replace(argument, ":", "=", 1), "="); named {
			i, argument = slices.Index(f.parameters, strings.ToLower(key)), value
		}
		if i < 0 || written[i] != "" {
			return usage
		}
		readOne := read
		if f.parameters[i] == shape {
			readOne = readNumber
		}
		if values[i], written[i], err = readAmount(argument, readOne); err != nil {
			return err
		} else if math.IsInf(values[i], 0) {
			return errors.New("none may stand alone, or in a choice")
		}
		written[i] = f.parameters[i] + "=" + written[i]
	}
	if !f.holds(values[0], values[1]) {
		return fmt.Errorf("%s needs %s", f.name, f.rule)
	}
	*v = Value{f.law(values[0], values[1]), f.name + "(" + strings.Join(written, " ") + ")"}
	return nil
}

func (v *Value) parseChoice(arguments []string, read reader) error {
	if len(arguments) == 0 || len(arguments) > mostChoices {
		return fmt.Errorf("a choice needs 1 to %d values, as in choice(1 2 4) or choice(1:70%% 4:30%%)", mostChoices)
	}
	type option struct{ value, weight float64 }
	var options []option
	var total float64
	weighted := strings.Contains(arguments[0], ":")
	for i, argument := range arguments {
		value, weightText, hasWeight := strings.Cut(argument, ":")
		x, written, err := readAmount(value, read)
		weight := sim.Fraction(1)
		if hasWeight {
			err = cmp.Or(err, weight.UnmarshalText([]byte(weightText)))
			written += ":" + weight.String()
		}
		if err != nil {
			return err
		} else if hasWeight != weighted || weight <= 0 {
			return errors.New("give every value of a choice a weight above 0, or none of them")
		}
		arguments[i], options, total = written, append(options, option{x, float64(weight)}), total+float64(weight)
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.value, b.value) })
	var c choice
	var sum float64
	for _, o := range options {
		sum += o.weight
		c.values, c.upTo = append(c.values, o.value), append(c.upTo, sum/total)
	}
	*v = Value{c, choiceName + "(" + strings.Join(arguments, " ") + ")"}
	return nil
}
