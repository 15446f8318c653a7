from lib.course.cli import main

main(prog_name="bayes-course")
