CREATE TABLE `reviews` (
	`project_id` text NOT NULL,
	`suite_id` text NOT NULL,
	`key` text NOT NULL,
	`run_id` text NOT NULL,
	`decision` text,
	PRIMARY KEY(`project_id`, `suite_id`, `key`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `reviews_by_run` ON `reviews` (`run_id`);--> statement-breakpoint
-- Release 0.1.0 wrote its defaults into every suite. Left there, they would pass for choices and keep the old rule.
UPDATE `suites` SET `definition` = json_remove(`definition`, '$.gate.confirm_attempts')
  WHERE `definition` ->> '$.gate.confirm_attempts' = 10;--> statement-breakpoint
UPDATE `suites` SET `definition` = json_set(`definition`, '$.gate.fail_on_inconclusive', json('true'));
