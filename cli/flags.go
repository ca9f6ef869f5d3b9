package cli

import (
	"encoding"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"greensim/internal/suggest"
	"greensim/sim"
)

// A parsedFlag is a flag whose text is checked as it is read.
type parsedFlag struct {
	text, typeName string
	parse          func(string) error
}

func (f *parsedFlag) String() string { return f.text }
func (f *parsedFlag) Type() string   { return f.typeName }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// choiceFlag declares a flag that takes one of some names, in any letter case.
func choiceFlag(cmd *cobra.Command, name, fallback, usage string, choices []string) *string {
	chosen := fallback
	cmd.Flags().Var(&parsedFlag{fallback, "name", func(text string) error {
		if chosen = strings.ToLower(text); !slices.Contains(choices, chosen) {
			return errors.New(suggest.Advice(text, choices))
		}
		return nil
	}}, name, usage+": "+strings.Join(choices, ", "))
	// It fails only for a flag that is not declared.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return &chosen
}

// formatFlag declares --format. The first format is the default.
func formatFlag(cmd *cobra.Command, formats ...string) *string {
	return choiceFlag(cmd, "format", formats[0], "how to print", formats)
}

// wholeFlag declares a flag for a whole number. Unlike pflag's own, it reads
// 010 as ten.
func wholeFlag(cmd *cobra.Command, target *int, name string, least int, usage string) {
	fallback := ""
	if *target != 0 {
		fallback = fmt.Sprint(*target)
	}
	cmd.Flags().Var(&parsedFlag{fallback, "N", func(text string) error {
		number, err := sim.ParseNumber(text)
		if err != nil || !number.IsInt() || !number.Num().IsInt64() || number.Num().Int64() < int64(least) {
			return fmt.Errorf("it must be a whole number of at least %d", least)
		}
		*target = int(number.Num().Int64())
		return nil
	}}, name, usage)
}

// quantityFlag declares a flag for a quantity above 0.
func quantityFlag[T comparable, P interface {
	*T
	encoding.TextUnmarshaler
}](cmd *cobra.Command, target P, name, typeName, usage string) {
	cmd.Flags().Var(&parsedFlag{"", typeName, func(text string) error {
		if err := target.UnmarshalText([]byte(text)); err != nil {
			return err
		}
		if *target == *new(T) || strings.HasPrefix(strings.TrimSpace(text), "-") {
			return errors.New("it must be above 0")
		}
		return nil
	}}, name, usage)
}

func setFlag(cmd *cobra.Command, target *[]string) {
	cmd.Flags().StringArrayVar(target, "set", nil, "change a key, as `key=value`; may be repeated")
}

// outFlag declares --out. An empty name, as from an unset shell variable, is
// refused.
func outFlag(cmd *cobra.Command, target *string, usage string) {
	cmd.Flags().Var(&parsedFlag{"", "DIR", func(text string) error {
		if *target = text; text == "" {
			return errors.New("it must name a folder")
		}
		return nil
	}}, "out", usage)
	_ = cmd.MarkFlagDirname("out") // it fails only for a flag that is not declared
}

func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return fmt.Errorf("%w: %s", err, suggest.Advice("--"+unknown.GetSpecifiedName(), names))
}

// unlimited stands for any number of arguments.
const unlimited = -1

// arguments checks how many arguments a command has, and shows its use if not.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: %s", cmd.UseLine())
		case most != unlimited && len(args) > most && strings.Contains(args[most], "=") && cmd.Flags().Lookup("set") != nil:
			return fmt.Errorf("to change a key, write --set %s", args[most])
		case most != unlimited && len(args) > most:
			return fmt.Errorf("unexpected argument %q: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

// needFlag refuses any of the flags, since the one that they serve is absent.
func needFlag(cmd *cobra.Command, absent string, flags ...string) error {
	if i := slices.IndexFunc(flags, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s needs --%s", flags[i], absent)
	}
	return nil
}
