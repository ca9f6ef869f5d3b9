package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

// addCompletionScripts adds cobra's completion command, but mends the scripts
// and makes them for the name that the program was run by.
func addCompletionScripts(root *cobra.Command) {
	mend := strings.NewReplacer(
		// bash's %q escapes commas, so that no word would match in a list such as heros,de.
		`[[ $comp == "$cur"* ]]`, `[[ ${comp//\\,/,} == "$cur"* ]]`,
		`_handle_special_char "$cur" :`, `_handle_special_char "$cur" :; COMPREPLY=("${COMPREPLY[@]//\\,/,}")`,
		// In --set=key=value, zsh and fish would take the flag to end at the last =.
		`'-.*='`, `'^-[^=]*='`,
		// fish would take a word such as --set=duration= for an option of its own.
		`string split --max 1 \t`, `string split --max 1 -- \t`,
	)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Use, completion.Short = "completion SHELL", "Print a script that makes Tab work in bash, zsh, fish or powershell"
	completion.Long = completion.Short + ".\nThe help for each shell says how to load it."
	for _, shell := range completion.Commands() {
		shell.RunE = func(cmd *cobra.Command, _ []string) error {
			bare, _ := cmd.Flags().GetBool("no-descriptions")
			program := &cobra.Command{Use: root.Name()}
			if name := filepath.Base(os.Args[0]); regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name) {
				program.Use = strings.TrimSuffix(name, ".exe")
			}
			var script strings.Builder
			if err := writeCompletionScript(&script, program, cmd.Name(), !bare); err != nil {
				return err
			}
			_, err := mend.WriteString(cmd.OutOrStdout(), script.String())
			return err
		}
	}
}

func writeCompletionScript(w io.Writer, program *cobra.Command, shell string, described bool) error {
	switch {
	case shell == "bash":
		return program.GenBashCompletionV2(w, described)
	case shell == "fish":
		return program.GenFishCompletion(w, described)
	case shell == "zsh" && described:
		return program.GenZshCompletion(w)
	case shell == "zsh":
		return program.GenZshCompletionNoDesc(w)
	case described:
		return program.GenPowerShellCompletionWithDesc(w)
	}
	return program.GenPowerShellCompletion(w)
}
