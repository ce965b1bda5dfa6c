INSERT OR IGNORE INTO `pending_upgrades` SELECT `project_id`, 'suite', `id` FROM `suites`;
