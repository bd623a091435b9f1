gridpath_test(cli_test LIBRARIES gridpath_cli)
