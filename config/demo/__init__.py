"""The sample club that `kaboot demo` adds. Every name and result in it is made up."""
