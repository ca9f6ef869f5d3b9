package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"greensim/experiments/store"
	"greensim/results"
)

func compareCommand() *cobra.Command {
	var options results.CompareOptions
	cmd := &cobra.Command{
		Use:   "compare DIR",
		Short: "Test the differences between the schedulers of a sweep, or the values of another key",
		Example: `  greensim compare loads --baseline heros --format latex
  greensim compare loads --by workload.load --metric server_energy_kwh`,
		Args: arguments(1, 1),
	}
	format := formatFlag(cmd, results.CompareFormats()...)
	cmd.Flags().StringVar(&options.By, "by", "", "the varied `key` whose values are compared (default: the sweep's own, or the scheduler)")
	cmd.Flags().StringVar(&options.Baseline, "baseline", "", "the `value` that the others are tested against (default: every pair)")
	cmd.Flags().StringSliceVar(&options.Metrics, "metric", nil, "the `metrics` to show (default: the main ones, or all in CSV)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := readResults(args[0])
		if err != nil {
			return err
		}
		options.Format, options.Notices = *format, cmd.ErrOrStderr()
		return folder.WriteComparison(cmd.OutOrStdout(), options)
	}
	return cmd
}

// readResults reads a folder's tables, and says so if its sweep has none yet.
func readResults(dir string) (*results.Folder, error) {
	folder, err := results.ReadFolder(dir)
	if err == nil {
		return folder, nil
	}
	if sweep, openErr := store.Open(dir); openErr == nil && errors.Is(err, results.ErrNoResults) {
		return nil, fmt.Errorf("%w\nTo finish the sweep, repeat: %s\nTo make tables from the runs so far: %s", err, sweep.Plan.Command, commandLine("merge", dir))
	}
	return nil, err
}
